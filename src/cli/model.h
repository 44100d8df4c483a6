// What a tensor file holds, as its header tells it. The data stays in the file.
#ifndef CLI_MODEL_H
#define CLI_MODEL_H

#include "dtype.h"
#include "text.h"

#include <jansson.h>

enum {
    MAX_HEADER_BYTES = 100000000, // The safetensors library's own limit.
    MAX_RANK = 64,                // NumPy's own limit.
    MAX_TENSORS = 100000,
    MAX_ELEMENTS_LOG2 = 56, // So that a tensor's size in bits fits in an int64_t.
};

typedef enum container {
    CONTAINER_NPY,
    CONTAINER_SAFETENSORS,
    CONTAINER_GGUF,
    CONTAINER_COUNT,
} container;

// An array of elements in C order.
typedef struct form {
    const dtype *type;
    int rank;
    const uint64_t *dims;
    uint64_t count; // The product of the dimensions.
} form;

// How floats map to stored bits: each is divided by `scale`, then rounded to `format`.
typedef struct coding {
    bl_format format;
    float scale;
} coding;

typedef struct tensor {
    const char *name;
    form stored;
    uint64_t offset; // Where the data starts in the file.
    bool is_quantized;
    coding coding; // If it is quantised: how,
    form original; // and from what.
} tensor;

// What a GGUF's header has besides the tensors. See gguf_metadata.h.
typedef struct gguf_header {
    uint32_t version;
    uint64_t alignment;
    const struct gguf_entry *entries;
    size_t count;
} gguf_header;

typedef struct model {
    container container;
    tensor *tensors; // In the order of their data, or in a GGUF, of its header.
    size_t count;
    struct listing *by_name;
    json_t *metadata; // The safetensors metadata but for our own entry, or null.
    gguf_header gguf;
    struct allocation *allocations;
} model;

// Zeroed memory that lasts until model_free().
void *model_allocate(model *owner, size_t count, size_t size);
const char *model_keep_text(model *owner, const char *text);
void model_free(model *owner);

// Prepares a model for model_find(). Fails if a name is repeated.
bool model_index(model *contents);

// Returns null if no tensor has this name.
const tensor *model_find(const model *contents, const char *name);

// Orders tensors by where their data lies. An empty one comes before the one that starts there.
void sort_by_place(tensor *tensors, size_t count);

// Fails because two tensors share some of their data.
bool fail_overlapping(const tensor *first, const tensor *second);

// Sets a form's shape to a copy of `dims`, unless that has too many elements.
bool set_shape(form *array, model *owner, const uint64_t *dims, int rank);

// Sets a form's shape to that of `like`, with another length of row.
bool set_row_length(form *array, model *owner, const form *like, uint64_t length);

// The length of the last axis. A scalar is one row of one element.
uint64_t row_length(const form *array);

uint64_t form_bytes(const form *array);
bool same_form(const form *a, const form *b);

// "[30522, 384]"
phrase shape_text(const form *array);

// The place of the element with a flat index: "[12, 7]"
phrase index_text(const form *array, uint64_t index);

#endif
