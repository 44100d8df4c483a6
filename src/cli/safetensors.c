#include "safetensors.h"

#include "json.h"
#include "record.h"

#include <inttypes.h>
#include <stdlib.h>

#define METADATA_KEY "__metadata__"

enum { LENGTH_SIZE = 8, DATA_ALIGNMENT = 8 };

static bool take_census(const input *file, size_t size) {
    char piece[16384];
    json_census census = {0};
    for (size_t done = 0; done < size; done += sizeof piece) {
        const size_t part = size - done < sizeof piece ? size - done : sizeof piece;
        if (!input_read(file, piece, LENGTH_SIZE + done, part) || !census_add(&census, piece, part))
            return false;
    }
    return true;
}

static json_t *read_json(const input *file, size_t size) {
    if (!take_census(file, size))
        return NULL;
    char *text = allocate(size, 1);
    json_t *header = input_read(file, text, LENGTH_SIZE, size) ? parse_object(text, size) : NULL;
    free(text);
    if (!header)
        prefix_failure("the safetensors header");
    return header;
}

static bool read_tensor(tensor *item, model *owner, json_t *object, uint64_t data_start) {
    json_int_t begin = 0;
    json_int_t end = 0;
    if (!form_from_json(&item->stored, owner, object))
        return false;
    if (json_unpack(object, "{s:[II!]}", "data_offsets", &begin, &end) != 0 || begin < 0 ||
        end < begin)
        return FAIL("its data_offsets must be two whole numbers, 0 or more, in order");
    const form *array = &item->stored;
    if (array->count * (uint64_t)array->type->bits % 8 != 0)
        return FAIL("%s %s is no whole number of bytes", array->type->name, shape_text(array).text);
    if ((uint64_t)(end - begin) != form_bytes(array))
        return FAIL("its data_offsets span %lld bytes, but %s %s takes %" PRIu64, end - begin,
                    array->type->name, shape_text(array).text, form_bytes(array));
    item->offset = data_start + (uint64_t)begin;
    return true;
}

static bool read_tensors(model *contents, json_t *header, uint64_t data_start) {
    const char *name = NULL;
    json_t *object = NULL;
    contents->tensors = model_allocate(contents, json_object_size(header), sizeof(tensor));
    json_object_foreach(header, name, object) {
        if (strcmp(name, METADATA_KEY) == 0)
            continue;
        if (contents->count == MAX_TENSORS)
            return FAIL("there are too many tensors: the limit is %d", MAX_TENSORS);
        tensor *item = &contents->tensors[contents->count++];
        item->name = model_keep_text(contents, name);
        if (!read_tensor(item, contents, object, data_start))
            return FAIL_IN("tensor '%s'", printable(name).text);
    }
    return true;
}

// The format requires that the tensors cover the data exactly.
static bool check_coverage(input *file, uint64_t data_start) {
    tensor *tensors = file->model.tensors;
    uint64_t end = data_start;
    sort_by_place(tensors, file->model.count);
    for (size_t i = 0; i < file->model.count; i++) {
        if (tensors[i].offset < end)
            return fail_overlapping(&tensors[i - 1], &tensors[i]);
        if (tensors[i].offset > end)
            return FAIL("the offsets leave a gap of %" PRIu64 " bytes before tensor '%s', which "
                        "safetensors forbids",
                        tensors[i].offset - end, printable(tensors[i].name).text);
        end += form_bytes(&tensors[i].stored);
    }
    if (end < file->size)
        return FAIL("%" PRIu64 " extra bytes follow the last tensor, which safetensors forbids",
                    file->size - end);
    return input_reaches(file, end);
}

static bool read_metadata(model *contents, json_t *metadata) {
    const char *key = NULL;
    json_t *value = NULL;
    if (!metadata || json_is_null(metadata))
        return true;
    if (!json_is_object(metadata))
        return FAIL(METADATA_KEY " must be a JSON object");
    json_object_foreach(metadata, key, value) {
        if (!json_is_string(value))
            return FAIL("metadata entry '%s' must be a string", printable(key).text);
    }
    const json_t *record = json_object_get(metadata, RECORD_KEY);
    if (record && !record_read(contents, record))
        return false;
    json_object_del(metadata, RECORD_KEY);
    contents->metadata = json_incref(metadata);
    return true;
}

bool safetensors_read(input *file) {
    uint64_t size = 0;
    if (!input_read(file, &size, 0, LENGTH_SIZE) || !input_holds_header(file, LENGTH_SIZE, size))
        return false;
    json_t *header = read_json(file, (size_t)size);
    const bool ok = header && read_tensors(&file->model, header, LENGTH_SIZE + size) &&
                    check_coverage(file, LENGTH_SIZE + size) &&
                    read_metadata(&file->model, json_object_get(header, METADATA_KEY));
    json_decref(header);
    return ok;
}

// Gives each tensor its offset within the data, and returns the data's size. Gaps are forbidden,
// so the widest elements go first: that leaves every tensor aligned.
static uint64_t lay_out(model *contents) {
    uint64_t end = 0;
    for (int alignment = DATA_ALIGNMENT; alignment >= 1; alignment /= 2) {
        for (size_t i = 0; i < contents->count; i++) {
            tensor *item = &contents->tensors[i];
            if ((item->stored.type->bits + 7) / 8 != alignment)
                continue;
            item->offset = end;
            end += form_bytes(&item->stored);
        }
    }
    return end;
}

static char *header_text(const model *contents) {
    json_t *header = json_object();
    json_t *metadata = contents->metadata ? json_copy(contents->metadata) : json_object();
    json_t *record = record_write(contents);
    if (record)
        json_object_set_new(metadata, RECORD_KEY, record);
    if (json_object_size(metadata) > 0)
        json_object_set(header, METADATA_KEY, metadata);
    json_decref(metadata);

    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        const json_int_t begin = (json_int_t)item->offset;
        const json_int_t end = begin + (json_int_t)form_bytes(&item->stored);
        json_t *object = form_to_json(&item->stored);
        json_object_set_new(object, "data_offsets", json_pack("[II]", begin, end));
        json_object_set_new(header, item->name, object);
    }
    char *text = json_dumps(header, JSON_COMPACT);
    json_decref(header);
    return text;
}

// We write nothing that we would refuse to read.
static bool check_limits(const char *text, size_t size) {
    json_census census = {0};
    if (size > MAX_HEADER_BYTES)
        return FAIL("the output's header would pass the limit of %d bytes", MAX_HEADER_BYTES);
    return census_add(&census, text, size) || FAIL_IN("the output");
}

bool safetensors_allows_name(const char *name) {
    return is_utf8(name, strlen(name)) && strcmp(name, METADATA_KEY) != 0;
}

bool safetensors_write_header(output *file, model *contents) {
    for (size_t i = 0; i < contents->count; i++)
        if (!safetensors_allows_name(contents->tensors[i].name))
            return FAIL("safetensors cannot name a tensor '%s': a name must be UTF-8, and "
                        "not " METADATA_KEY,
                        printable(contents->tensors[i].name).text);
    const uint64_t data_size = lay_out(contents);
    char *text = header_text(contents);
    const size_t size = strlen(text);
    const uint64_t padded = (size + DATA_ALIGNMENT - 1) / DATA_ALIGNMENT * DATA_ALIGNMENT;
    const bool ok = check_limits(text, size) &&
                    output_reserve(file, LENGTH_SIZE + padded + data_size) &&
                    output_write(file, &padded, 0, LENGTH_SIZE) &&
                    output_write(file, text, LENGTH_SIZE, size) &&
                    output_write(file, "       ", LENGTH_SIZE + size, padded - size);
    free(text);
    for (size_t i = 0; i < contents->count; i++)
        contents->tensors[i].offset += LENGTH_SIZE + padded;
    return ok;
}
