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
    return (array->count * (uint64_t)array->type->bits + 7) / 8;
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
