// The JSON that the safetensors header and our record in it have in common.
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "model.h"

// Parsed JSON is many times larger than its text. A census of the text, taken piece by piece,
// refuses what is past the limits before any of it is built.
typedef struct json_census {
    size_t depth, entries, items;
    bool in_string, after_backslash;
} json_census;

bool census_add(json_census *census, const char *text, size_t size);

// Parses an object, or fails and returns null.
json_t *parse_object(const char *text, size_t size);

// The text of a member that is a string with no NUL in it, or else "".
const char *string_member(const json_t *object, const char *key);

// Reads the members "dtype" and "shape".
bool form_from_json(form *array, model *owner, const json_t *object);

// A new object with the members "dtype" and "shape".
json_t *form_to_json(const form *array);

#endif
