#include "record.h"

#include "format_name.h"
#include "json.h"
#include "storage.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { RECORD_VERSION = 1 };

static bool read_coding(coding *result, const json_t *object) {
    const char *format = string_member(object, "format");
    if (!find_format(&result->format, format))
        return FAIL("the format '%s' is unknown; a later bitlane may read it",
                    printable(format).text);
    result->scale = (float)json_number_value(json_object_get(object, "scale"));
    return (isfinite(result->scale) && result->scale > 0) ||
           FAIL("its scale must be a positive float");
}

static bool read_tensor(tensor *item, model *owner, const json_t *object) {
    if (!read_coding(&item->coding, object) || !form_from_json(&item->original, owner, object))
        return false;
    const bl_format format = item->coding.format;
    form expected;
    item->is_quantized = is_wide_float(item->original.type) &&
                         has_whole_blocks(&item->original, format) &&
                         stored_form(&expected, owner, &item->original, format) &&
                         same_form(&expected, &item->stored);
    return item->is_quantized ||
           FAIL("%s %s in %s would not be stored as %s %s", item->original.type->name,
                shape_text(&item->original).text, bl_describe(format)->name,
                item->stored.type->name, shape_text(&item->stored).text);
}

static bool read_tensors(model *contents, const json_t *root) {
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    const json_t *tensors = json_object_get(root, "tensors");
    if (version > RECORD_VERSION)
        return FAIL("it is version %lld, and this bitlane reads up to version %d; upgrade it",
                    version, RECORD_VERSION);
    if (version < 1 || !json_is_object(tensors))
        return FAIL("it lacks a version or a list of tensors");
    // A record of a tensor that is not here does no harm: another tool may have split the file.
    for (size_t i = 0; i < contents->count; i++) {
        tensor *item = &contents->tensors[i];
        const json_t *object = json_object_get(tensors, item->name);
        if (object && !read_tensor(item, contents, object))
            return FAIL_IN("tensor '%s'", printable(item->name).text);
    }
    return true;
}

bool record_read(model *contents, const json_t *entry) {
    const char *text = json_string_value(entry);
    const size_t size = json_string_length(entry);
    json_census census = {0};
    json_t *root = census_add(&census, text, size) ? parse_object(text, size) : NULL;
    const bool ok = root && read_tensors(contents, root);
    json_decref(root);
    return ok || FAIL_IN("metadata entry '" RECORD_KEY "'");
}

json_t *record_write(const model *contents) {
    json_t *tensors = json_object();
    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        if (!item->is_quantized)
            continue;
        json_t *object = form_to_json(&item->original);
        json_object_set_new(object, "format", json_string(bl_describe(item->coding.format)->name));
        json_object_set_new(object, "scale", json_real(item->coding.scale));
        json_object_set_new(tensors, item->name, object);
    }
    json_t *root = json_pack("{s:i, s:o}", "version", RECORD_VERSION, "tensors", tensors);
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    json_t *entry = json_object_size(tensors) > 0 ? json_string(text) : NULL;
    free(text);
    json_decref(root);
    return entry;
}
