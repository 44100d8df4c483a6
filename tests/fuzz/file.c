#include "fuzz.h"

#include <cli/container.h>
#include <cli/foreign.h>
#include <cli/gguf_metadata.h>
#include <cli/identify.h>
#include <cli/llama.h>

#include <sys/mman.h>
#include <unistd.h>

// A file in memory, with a path that opens it.
typedef struct memory_file {
    int descriptor;
    char path[32];
} memory_file;

static memory_file create_file(const uint8_t *data, size_t size) {
    memory_file file = {memfd_create("fuzz", 0), ""};
    REQUIRE(file.descriptor >= 0 && write(file.descriptor, data, size) == (ssize_t)size);
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

static void read_all_data(const input *file) {
    for (size_t i = 0; i < file->model.count; i++) {
        const tensor *item = &file->model.tensors[i];
        const uint64_t size = form_bytes(&item->stored);
        REQUIRE(item->offset <= file->size && size <= file->size - item->offset);
        if (item->is_quantized)
            REQUIRE(bl_encoded_size(item->original.count, item->coding.format) == size);
        void *data = allocate(size, 1);
        REQUIRE(input_read_tensor(file, item, data, 0, size));
        free(data);
    }
}

static bool has_twin(const model *among, const tensor *item) {
    for (size_t i = 0; i < among->count; i++) {
        const tensor *other = &among->tensors[i];
        if (among->container == CONTAINER_NPY || strcmp(other->name, item->name) == 0)
            return other->offset == item->offset && same_form(&other->stored, &item->stored) &&
                   other->is_quantized == item->is_quantized &&
                   other->coding.format == item->coding.format &&
                   other->coding.scale == item->coding.scale;
    }
    return false;
}

static void require_same_entries(const model *a, const model *b) {
    REQUIRE(a->gguf.count == b->gguf.count);
    for (size_t i = 0; i < a->gguf.count; i++) {
        const gguf_entry *left = &a->gguf.entries[i];
        const gguf_entry *right = &b->gguf.entries[i];
        REQUIRE(strcmp(left->key, right->key) == 0 && left->type == right->type &&
                left->size == right->size && memcmp(left->value, right->value, left->size) == 0);
        const phrase shown = gguf_value_text(left);
        REQUIRE(strpbrk(shown.text, "\n\033") == NULL && is_utf8(shown.text, strlen(shown.text)));
    }
}

// The commands draw conclusions from names and metadata.
static void interpret(model *contents) {
    find_foreign_scales(contents, contents);
    for (size_t i = 0; i < contents->count; i++)
        REQUIRE(foreign_scale_of(contents, &contents->tensors[i]) != &contents->tensors[i]);
    if (contents->container == CONTAINER_GGUF) {
        llama_relabel(contents, contents);
        llama_split_advice(contents);
    }
}

static void write_and_read_back(model *contents) {
    const memory_file copy = create_file(NULL, 0);
    output out = {.path = copy.path, .descriptor = copy.descriptor};
    input again;
    REQUIRE(CONTAINERS[contents->container].write_header(&out, contents));
    REQUIRE(input_open(&again, copy.path) && again.model.count == contents->count);
    for (size_t i = 0; i < contents->count; i++)
        REQUIRE(has_twin(&again.model, &contents->tensors[i]));
    require_same_entries(&again.model, contents);
    input_close(&again);
    close(copy.descriptor);
}

void fuzz_file(const uint8_t *data, size_t size, container kind) {
    container found = kind;
    if (identify(&found, data, size) && found != kind)
        return;
    const memory_file source = create_file(data, size);
    input file;
    if (input_open(&file, source.path)) {
        read_all_data(&file);
        interpret(&file.model);
        write_and_read_back(&file.model);
    } else {
        REQUIRE(strpbrk(failure_text(), "\n\033") == NULL);
    }
    input_close(&file);
    close(source.descriptor);
}
