#include "json.h"

// An entry such as "w":{"dtype":"F32","shape":[2,3],"data_offsets":[0,24]} counts as 8 items.
enum { MAX_ITEMS = 12 * MAX_TENSORS };

bool census_add(json_census *census, const char *text, size_t size) {
    for (const char *c = text; c < text + size; c++) {
        if (census->in_string) {
            census->in_string = census->after_backslash || *c != '"';
            census->after_backslash = !census->after_backslash && *c == '\\';
            continue;
        }
        census->in_string = *c == '"';
        census->entries += *c == ':' && census->depth == 1;
        census->items += *c == ',' || *c == '{' || *c == '[';
        census->depth += *c == '{' || *c == '[';
        census->depth -= *c == '}' || *c == ']';
    }
    if (census->entries > MAX_TENSORS + 1) // One may be the metadata.
        return FAIL("there are too many tensors: the limit is %d", MAX_TENSORS);
    if (census->items > MAX_ITEMS)
        return FAIL("the header has too many JSON values: the limit is %d", MAX_ITEMS);
    return true;
}

json_t *parse_object(const char *text, size_t size) {
    json_error_t error;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (json_is_object(root))
        return root;
    if (root)
        set_failure("its JSON is a list, not an object");
    else if (json_error_code(&error) == json_error_numeric_overflow)
        set_failure("a number overflows: %s", printable(error.text).text);
    else
        set_failure("bad JSON at byte %d: %s", error.position, printable(error.text).text);
    json_decref(root);
    return NULL;
}

const char *string_member(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    const char *text = json_string_value(member);
    return text && strlen(text) == json_string_length(member) ? text : "";
}

bool form_from_json(form *array, model *owner, const json_t *object) {
    const char *type = string_member(object, "dtype");
    array->type = dtype_named(type);
    if (!array->type)
        return *type ? FAIL("the dtype '%s' is unknown", printable(type).text)
                     : FAIL("it has no dtype");

    uint64_t dims[MAX_RANK];
    const json_t *shape = json_object_get(object, "shape");
    const size_t rank = json_array_size(shape);
    if (!json_is_array(shape))
        return FAIL("it has no shape");
    if (rank > MAX_RANK)
        return FAIL("it has %zu dimensions, and the limit on rank is %d", rank, MAX_RANK);
    for (size_t axis = 0; axis < rank; axis++) {
        const json_t *dim = json_array_get(shape, axis);
        if (!json_is_integer(dim) || json_integer_value(dim) < 0)
            return FAIL("its shape must be whole numbers, 0 or more");
        dims[axis] = (uint64_t)json_integer_value(dim);
    }
    return set_shape(array, owner, dims, (int)rank);
}

json_t *form_to_json(const form *array) {
    json_t *shape = json_array();
    for (int axis = 0; axis < array->rank; axis++)
        json_array_append_new(shape, json_integer((json_int_t)array->dims[axis]));
    return json_pack("{s:s, s:o}", "dtype", array->type->name, "shape", shape);
}
