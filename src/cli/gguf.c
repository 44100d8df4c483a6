#include "gguf.h"

#include "ggml_type.h"
#include "gguf_metadata.h"

#include <inttypes.h>
#include <stdlib.h>

#define ALIGNMENT_KEY "general.alignment"

enum {
    MAGIC_SIZE = sizeof GGUF_MAGIC - 1,
    DEFAULT_ALIGNMENT = 32,
    MAX_ENTRIES = 100000,
    MAX_NESTING = 64,
    LEAST_ENTRY_SIZE = 8 + 4 + 1,
    LEAST_TENSOR_SIZE = 8 + 4 + 4 + 8,
};

static uint64_t aligned(uint64_t size, const model *contents) {
    const uint64_t alignment = contents->gguf.alignment;
    return (size + alignment - 1) / alignment * alignment;
}

// Nothing says how long the header is, so it is walked. A vocabulary has a length before each of
// its 100,000 words, and the window saves a system call for each.
typedef struct cursor {
    input *file;
    uint64_t at;
    uint64_t window_start, window_end;
    uint8_t window[16384];
} cursor;

// Fails, unless `count` more items of `size` bytes are within the limit and within the file.
static bool has_room(const cursor *from, uint64_t count, size_t size) {
    if (count > (MAX_HEADER_BYTES - from->at) / size)
        return FAIL("the header is damaged or too long: it claims a length of %" PRIu64
                    ", and the limit is %d bytes in all",
                    count, MAX_HEADER_BYTES);
    return input_reaches(from->file, from->at + count * size);
}

static bool skip(cursor *from, uint64_t count, size_t size) {
    if (!has_room(from, count, size))
        return false;
    from->at += count * size;
    return true;
}

static bool take_number(cursor *from, void *number, size_t size) {
    const uint64_t start = from->at;
    if (!skip(from, 1, size))
        return false;
    if (from->at > from->window_end) {
        const uint64_t left = from->file->size - start;
        const size_t length = left < sizeof from->window ? (size_t)left : sizeof from->window;
        if (!input_read(from->file, from->window, start, length))
            return false;
        from->window_start = start;
        from->window_end = start + length;
    }
    memcpy(number, from->window + (start - from->window_start), size);
    return true;
}

static bool skip_string(cursor *from) {
    uint64_t length = 0;
    return take_number(from, &length, sizeof length) && skip(from, length, 1);
}

// A copy of the bytes from `start` up to the cursor, with a NUL after them, or else null.
static void *keep_from(cursor *from, uint64_t start) {
    const size_t size = (size_t)(from->at - start);
    void *kept = model_allocate(&from->file->model, size + 1, 1);
    return input_read(from->file, kept, start, size) ? kept : NULL;
}

static bool take_name(cursor *from, const char **name) {
    const uint64_t start = from->at + gguf_least_size(GGUF_STRING);
    *name = skip_string(from) ? keep_from(from, start) : NULL;
    if (!*name)
        return false;
    const size_t size = (size_t)(from->at - start);
    return strlen(*name) == size ||
           FAIL("the name '%s' has a NUL in it", printable_bytes(*name, size).text);
}

static bool take_value_type(cursor *from, gguf_type *type) {
    uint32_t number = 0;
    if (!take_number(from, &number, sizeof number))
        return false;
    if (number >= GGUF_TYPE_COUNT)
        return FAIL("the type of value %" PRIu32 " is unknown", number);
    *type = (gguf_type)number;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): arrays may hold arrays, to a depth that is limited.
static bool skip_values(cursor *from, gguf_type type, uint64_t count, int depth) {
    if (type != GGUF_STRING && type != GGUF_ARRAY)
        return skip(from, count, gguf_least_size(type));
    if (type == GGUF_ARRAY && depth == MAX_NESTING)
        return FAIL("its arrays are nested too deeply: the limit is %d", MAX_NESTING);
    bool ok = has_room(from, count, gguf_least_size(type));
    for (uint64_t i = 0; ok && i < count; i++) {
        gguf_type item = GGUF_U8;
        uint64_t items = 0;
        if (type == GGUF_STRING)
            ok = skip_string(from);
        else
            ok = take_value_type(from, &item) && take_number(from, &items, sizeof items) &&
                 skip_values(from, item, items, depth + 1);
    }
    return ok;
}

static bool take_value(cursor *from, gguf_entry *entry) {
    if (!take_value_type(from, &entry->type))
        return false;
    const uint64_t start = from->at;
    if (!skip_values(from, entry->type, 1, 0))
        return false;
    entry->size = (size_t)(from->at - start);
    entry->value = keep_from(from, start);
    return entry->value;
}

static bool take_entry(cursor *from, gguf_entry *entry, json_t *keys_seen) {
    if (!take_name(from, &entry->key))
        return false;
    if (json_object_get(keys_seen, entry->key))
        return FAIL("the metadata key '%s' is repeated", printable(entry->key).text);
    json_object_set_new_nocheck(keys_seen, entry->key, json_true());
    return take_value(from, entry) || FAIL_IN("metadata entry '%s'", printable(entry->key).text);
}

static bool take_metadata(cursor *from, uint64_t count) {
    if (count > MAX_ENTRIES)
        return FAIL("there are too many metadata entries: the limit is %d", MAX_ENTRIES);
    if (!has_room(from, count, LEAST_ENTRY_SIZE))
        return false;
    model *contents = &from->file->model;
    gguf_entry *entries = model_allocate(contents, count, sizeof *entries);
    json_t *keys_seen = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = take_entry(from, &entries[i], keys_seen);
    json_decref(keys_seen);
    contents->gguf.entries = entries;
    contents->gguf.count = ok ? count : 0;
    return ok;
}

static bool read_alignment(model *contents) {
    const gguf_entry *entry = gguf_find(contents, ALIGNMENT_KEY);
    const uint64_t alignment = gguf_number(contents, ALIGNMENT_KEY, DEFAULT_ALIGNMENT);
    if (entry && (entry->type != GGUF_U32 || alignment == 0 || (alignment & (alignment - 1)) != 0))
        return FAIL(ALIGNMENT_KEY " is %s, and must be a power of two of type u32",
                    gguf_value_text(entry).text);
    contents->gguf.alignment = alignment;
    return true;
}

static bool take_shape(cursor *from, form *array) {
    uint32_t rank = 0;
    uint64_t dims[MAX_RANK];
    if (!take_number(from, &rank, sizeof rank))
        return false;
    if (rank > MAX_RANK)
        return FAIL("it has %" PRIu32 " dimensions, and the limit on rank is %d", rank, MAX_RANK);
    for (uint32_t axis = rank; axis-- > 0;)
        if (!take_number(from, &dims[axis], sizeof *dims))
            return false;
    return set_shape(array, &from->file->model, dims, (int)rank);
}

static bool take_tensor_type(cursor *from, form *array) {
    uint32_t number = 0;
    if (!take_number(from, &number, sizeof number))
        return false;
    array->type = ggml_dtype(number);
    if (!array->type)
        return FAIL("its type, %" PRIu32 ", is unknown, and so is its size; ggml has withdrawn "
                    "that type, or it is newer than this bitlane, or a fork's own",
                    number);
    return row_length(array) % (uint64_t)array->type->elements == 0 ||
           FAIL("rows of %" PRIu64 " are not whole %s blocks of %d", row_length(array),
                array->type->name, array->type->elements);
}

static bool take_tensor(cursor *from, tensor *item) {
    if (!take_shape(from, &item->stored) || !take_tensor_type(from, &item->stored) ||
        !take_number(from, &item->offset, sizeof item->offset))
        return false;
    const dtype *type = item->stored.type;
    item->is_quantized = is_narrow_float(type) || (is_blocks(type) && type->format != NO_FORMAT);
    if (item->is_quantized) {
        item->coding = (coding){(bl_format)type->format, 1};
        item->original = item->stored;
        item->original.type = DTYPE_F32;
    }
    if (item->offset > INT64_MAX)
        return FAIL("its offset, %" PRIu64 ", overflows", item->offset);
    const uint64_t alignment = from->file->model.gguf.alignment;
    return item->offset % alignment == 0 ||
           FAIL("its offset, %" PRIu64 ", is no multiple of the alignment, %" PRIu64, item->offset,
                alignment);
}

static bool take_tensors(cursor *from, uint64_t count) {
    if (!has_room(from, count, LEAST_TENSOR_SIZE))
        return false;
    model *contents = &from->file->model;
    contents->tensors = model_allocate(contents, count, sizeof *contents->tensors);
    for (; contents->count < count; contents->count++) {
        tensor *item = &contents->tensors[contents->count];
        if (!take_name(from, &item->name))
            return false;
        if (!take_tensor(from, item))
            return FAIL_IN("tensor '%s'", printable(item->name).text);
    }
    return true;
}

// Forks of ggml reuse its numbers for blocks of other sizes, and a copy would cut those short.
static bool check_gap_after(const tensor *item) {
    return !is_blocks(item->stored.type) || item->is_quantized ||
           FAIL("tensor '%s' has more data than its type, %s, takes; is the file for a fork of "
                "ggml?",
                printable(item->name).text, item->stored.type->name);
}

// The format allows any order, and gaps. The last padding is often left off.
static bool check_places(input *file, uint64_t header_size) {
    model *contents = &file->model;
    tensor *sorted = model_allocate(contents, contents->count, sizeof *sorted);
    for (size_t i = 0; i < contents->count; i++) {
        contents->tensors[i].offset += aligned(header_size, contents);
        sorted[i] = contents->tensors[i];
    }
    sort_by_place(sorted, contents->count);
    uint64_t end = header_size;
    for (size_t i = 0; i < contents->count; i++) {
        if (sorted[i].offset < end)
            return fail_overlapping(&sorted[i - 1], &sorted[i]);
        if (sorted[i].offset > aligned(end, contents) && i > 0 && !check_gap_after(&sorted[i - 1]))
            return false;
        end = sorted[i].offset + form_bytes(&sorted[i].stored);
    }
    if (aligned(end, contents) < file->size)
        return FAIL("%" PRIu64 " extra bytes follow the GGUF's data; were several files joined?",
                    file->size - aligned(end, contents));
    return input_reaches(file, end);
}

static bool take_version(cursor *from, uint32_t *version) {
    if (!take_number(from, version, sizeof *version))
        return false;
    if (*version != 0 && (*version & 0xFFFFFF) == 0)
        return FAIL("this GGUF is big-endian; make a little-endian one with the gguf package's "
                    "'gguf-convert-endian FILE little'");
    return *version == 2 || *version == 3 ||
           FAIL("this is GGUF version %" PRIu32 "; only 2 and 3 are read", *version);
}

bool gguf_read(input *file) {
    cursor from = {.file = file, .at = MAGIC_SIZE};
    uint64_t tensors = 0;
    uint64_t entries = 0;
    if (!take_version(&from, &file->model.gguf.version) ||
        !take_number(&from, &tensors, sizeof tensors) ||
        !take_number(&from, &entries, sizeof entries))
        return false;
    if (tensors > MAX_TENSORS)
        return FAIL("there are too many tensors: the limit is %d", MAX_TENSORS);
    return take_metadata(&from, entries) && read_alignment(&file->model) &&
           take_tensors(&from, tensors) && check_places(file, from.at);
}

// The header is put together twice: with no bytes, to learn its size, and then with them.
typedef struct draft {
    uint8_t *bytes;
    size_t size;
} draft;

static void put(draft *to, const void *src, size_t size) {
    if (to->bytes)
        memcpy(to->bytes + to->size, src, size);
    to->size += size;
}

static void put_u32(draft *to, uint32_t number) {
    put(to, &number, sizeof number);
}

static void put_u64(draft *to, uint64_t number) {
    put(to, &number, sizeof number);
}

static void put_name(draft *to, const char *name) {
    put_u64(to, strlen(name));
    put(to, name, strlen(name));
}

static void put_header(draft *to, const model *contents) {
    put(to, GGUF_MAGIC, MAGIC_SIZE);
    put_u32(to, contents->gguf.version);
    put_u64(to, contents->count);
    put_u64(to, contents->gguf.count);
    for (size_t i = 0; i < contents->gguf.count; i++) {
        const gguf_entry *entry = &contents->gguf.entries[i];
        put_name(to, entry->key);
        put_u32(to, entry->type);
        put(to, entry->value, entry->size);
    }
    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        put_name(to, item->name);
        put_u32(to, (uint32_t)item->stored.rank);
        for (int axis = item->stored.rank; axis-- > 0;)
            put_u64(to, item->stored.dims[axis]);
        put_u32(to, ggml_number(item->stored.type));
        put_u64(to, item->offset);
    }
}

// Gives each tensor its offset within the data, and returns the data's size. llama.cpp needs the
// header's order, and no more padding than the alignment asks.
static uint64_t lay_out(model *contents) {
    uint64_t end = 0;
    for (size_t i = 0; i < contents->count; i++) {
        contents->tensors[i].offset = end;
        end += aligned(form_bytes(&contents->tensors[i].stored), contents);
    }
    return end;
}

bool gguf_write_header(output *file, model *contents) {
    const uint64_t data_size = lay_out(contents);
    draft measured = {0};
    put_header(&measured, contents);
    if (measured.size > MAX_HEADER_BYTES || contents->gguf.count > MAX_ENTRIES)
        return FAIL("the output's header would pass the limit of %d bytes or %d entries",
                    MAX_HEADER_BYTES, MAX_ENTRIES);
    draft header = {allocate(measured.size, 1), 0};
    put_header(&header, contents);

    const uint64_t data_start = contents->count ? aligned(header.size, contents) : header.size;
    for (size_t i = 0; i < contents->count; i++)
        contents->tensors[i].offset += data_start;
    // Padding is never written, so the last byte is, in case the space could not be reserved.
    const uint64_t size = data_start + data_size;
    const bool ok = output_reserve(file, size) && output_write(file, "", size - 1, 1) &&
                    output_write(file, header.bytes, 0, header.size);
    free(header.bytes);
    return ok;
}
