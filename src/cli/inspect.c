#include "commands.h"
#include "container.h"
#include "gguf_metadata.h"
#include "report.h"

#include <draw/escape.h>
#include <inttypes.h>

static void print_summary(const input *file) {
    const model *contents = &file->model;
    uint64_t values = 0;
    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        values += item->is_quantized ? item->original.count : item->stored.count;
    }
    printf("%s: %s, %zu tensor%s, %" PRIu64 " value%s, %s%s%s%s\n", printable(file->path).text,
           CONTAINERS[contents->container].extension + strlen("."), contents->count,
           plural(contents->count), values, plural(values), size_text(file->size).text,
           file->is_big_endian ? ", big-endian" : "",
           file->is_fortran_order ? ", Fortran order" : "",
           file->is_untyped ? ", raw bytes of a type that NumPy does not know" : "");

    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(contents->metadata, key, value) {
        printf("metadata %s: %s\n", printable(key).text, printable(json_string_value(value)).text);
    }
    for (size_t i = 0; i < contents->gguf.count; i++) {
        const gguf_entry *entry = &contents->gguf.entries[i];
        printf("metadata %s: %s\n", printable(entry->key).text, gguf_value_text(entry).text);
    }
}

static void print_quantization(const tensor *item) {
    printf("  %s of %s %s", bl_describe(item->coding.format)->name, item->original.type->name,
           shape_text(&item->original).text);
    if (item->coding.scale != 1)
        printf(", scale %s", float_text(item->coding.scale).text);
}

static void print_tensors(const model *contents) {
    const int names = name_width(contents);
    int types = draw_length("dtype");
    int shapes = draw_length("shape");
    for (size_t i = 0; i < contents->count; i++) {
        const form *stored = &contents->tensors[i].stored;
        const int type = draw_length(stored->type->name);
        const int shape = draw_length(shape_text(stored).text);
        types = type > types ? type : types;
        shapes = shape > shapes ? shape : shapes;
    }
    printf("%-*s  %-*s  %-*s  %8s\n", names, "tensor", types, "dtype", shapes, "shape", "size");
    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        print_padded(printable(item->name).text, names);
        printf("  %-*s  %-*s  %8s", types, item->stored.type->name, shapes,
               shape_text(&item->stored).text, size_text(form_bytes(&item->stored)).text);
        if (item->is_quantized && contents->container != CONTAINER_GGUF) // There the type tells.
            print_quantization(item);
        putchar('\n');
    }
}

bool run_inspect(const options *given) {
    bool ok = true;
    for (int i = 0; ok && i < given->operand_count; i++) {
        input file;
        ok = input_open(&file, given->operands[i]);
        if (ok) {
            if (i > 0)
                putchar('\n');
            print_summary(&file);
            print_tensors(&file.model);
        }
        input_close(&file);
    }
    return ok;
}
