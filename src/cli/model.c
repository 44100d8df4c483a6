#include "model.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct allocation {
    struct allocation *next;
    max_align_t data[];
} allocation;

void *model_allocate(model *owner, size_t count, size_t size) {
    allocation *added = allocate(1, sizeof *added + count * size);
    added->next = owner->allocations;
    owner->allocations = added;
    return added->data;
}

const char *model_keep_text(model *owner, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(model_allocate(owner, size, 1), text, size);
}

void model_free(model *owner) {
    while (owner->allocations) {
        allocation *first = owner->allocations;
        owner->allocations = first->next;
        free(first);
    }
    json_decref(owner->metadata);
    *owner = (model){0};
}

typedef struct listing {
    const char *name;
    const tensor *item;
} listing;

static int by_name(const void *left, const void *right) {
    return strcmp(((const listing *)left)->name, ((const listing *)right)->name);
}

bool model_index(model *contents) {
    listing *index = model_allocate(contents, contents->count, sizeof *index);
    for (size_t i = 0; i < contents->count; i++)
        index[i] = (listing){contents->tensors[i].name, &contents->tensors[i]};
    qsort(index, contents->count, sizeof *index, by_name);
    contents->by_name = index;
    for (size_t i = 1; i < contents->count; i++)
        if (by_name(&index[i - 1], &index[i]) == 0)
            return FAIL("the tensor name '%s' is repeated", printable(index[i].name).text);
    return true;
}

const tensor *model_find(const model *contents, const char *name) {
    const listing wanted = {.name = name};
    const listing *found =
        bsearch(&wanted, contents->by_name, contents->count, sizeof wanted, by_name);
    return found ? found->item : NULL;
}

static int by_place(const void *left, const void *right) {
    const tensor *a = left;
    const tensor *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->stored.count != b->stored.count)
        return a->stored.count < b->stored.count ? -1 : 1;
    return strcmp(a->name, b->name);
}

void sort_by_place(tensor *tensors, size_t count) {
    qsort(tensors, count, sizeof *tensors, by_place);
}

bool fail_overlapping(const tensor *first, const tensor *second) {
    return FAIL("the data of tensors '%s' and '%s' overlap", printable(first->name).text,
                printable(second->name).text);
}

bool set_shape(form *array, model *owner, const uint64_t *dims, int rank) {
    uint64_t *kept = model_allocate(owner, (size_t)rank, sizeof *kept);
    uint64_t product = 1; // Of the dimensions that are not 0, so that no part of it can overflow.
    bool is_empty = false;
    for (int axis = 0; axis < rank; axis++) {
        kept[axis] = dims[axis];
        if (dims[axis] > (UINT64_C(1) << MAX_ELEMENTS_LOG2) / product)
            return FAIL("the shape overflows: the limit is 2^%d elements", MAX_ELEMENTS_LOG2);
        if (dims[axis] == 0)
            is_empty = true;
        else
            product *= dims[axis];
    }
    array->rank = rank;
    array->dims = kept;
    array->count = is_empty ? 0 : product;
    return true;
}

bool set_row_length(form *array, model *owner, const form *like, uint64_t length) {
    uint64_t dims[MAX_RANK];
    const int last = like->rank > 0 ? like->rank - 1 : 0;
    for (int axis = 0; axis < last; axis++)
        dims[axis] = like->dims[axis];
    dims[last] = length;
    return set_shape(array, owner, dims, last + 1);
}

uint64_t row_length(const form *array) {
    return array->rank > 0 ? array->dims[array->rank - 1] : 1;
}

uint64_t form_bytes(const form *array) {
    return dtype_bytes(array->type, array->count);
}

bool same_form(const form *a, const form *b) {
    return a->type == b->type && a->rank == b->rank &&
           memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) == 0;
}

static phrase list_text(const uint64_t *items, int count) {
    phrase result = {"["};
    for (int i = 0; i < count; i++)
        append(&result, "%s%" PRIu64, i ? ", " : "", items[i]);
    append(&result, "]");
    return result;
}

phrase shape_text(const form *array) {
    return list_text(array->dims, array->rank);
}

phrase index_text(const form *array, uint64_t index) {
    uint64_t place[MAX_RANK] = {0};
    for (int axis = array->rank - 1; axis >= 0; axis--) {
        place[axis] = index % array->dims[axis];
        index /= array->dims[axis];
    }
    return list_text(place, array->rank);
}
