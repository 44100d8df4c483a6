#include "fuzz.h"

#include <cli/npy.h>
#include <cli/safetensors.h>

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

static void write_and_read_back(model *contents) {
    const memory_file copy = create_file(NULL, 0);
    output out = {.path = copy.path, .descriptor = copy.descriptor};
    input again;
    REQUIRE(contents->container == CONTAINER_NPY ? npy_write_header(&out, contents)
                                                 : safetensors_write_header(&out, contents));
    REQUIRE(input_open(&again, copy.path) && again.model.count == contents->count);
    for (size_t i = 0; i < contents->count; i++)
        REQUIRE(has_twin(&again.model, &contents->tensors[i]));
    input_close(&again);
    close(copy.descriptor);
}

void fuzz_file(const uint8_t *data, size_t size, container kind) {
    const bool is_npy = size >= strlen(NPY_MAGIC) && !memcmp(data, NPY_MAGIC, strlen(NPY_MAGIC));
    if (is_npy != (kind == CONTAINER_NPY))
        return;
    const memory_file source = create_file(data, size);
    input file;
    if (input_open(&file, source.path)) {
        read_all_data(&file);
        write_and_read_back(&file.model);
    } else {
        REQUIRE(strpbrk(failure_text(), "\n\033") == NULL);
    }
    input_close(&file);
    close(source.descriptor);
}
