#include "gguf_metadata.h"

#include <inttypes.h>

static const struct {
    const char *name;
    size_t least_size;
} TYPES[GGUF_TYPE_COUNT] = {
    [GGUF_U8] = {"u8", 1},     [GGUF_I8] = {"i8", 1},         [GGUF_U16] = {"u16", 2},
    [GGUF_I16] = {"i16", 2},   [GGUF_U32] = {"u32", 4},       [GGUF_I32] = {"i32", 4},
    [GGUF_U64] = {"u64", 8},   [GGUF_I64] = {"i64", 8},       [GGUF_F32] = {"f32", 4},
    [GGUF_F64] = {"f64", 8},   [GGUF_STRING] = {"string", 8}, [GGUF_ARRAY] = {"array", 12},
    [GGUF_BOOL] = {"bool", 1},
};

size_t gguf_least_size(gguf_type type) {
    return TYPES[type].least_size;
}

const gguf_entry *gguf_find(const model *contents, const char *key) {
    for (size_t i = 0; i < contents->gguf.count; i++)
        if (strcmp(contents->gguf.entries[i].key, key) == 0)
            return &contents->gguf.entries[i];
    return NULL;
}

static uint64_t load(const uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    return bits;
}

static bool is_integer(const gguf_entry *entry) {
    return TYPES[entry->type].name[0] == 'u' || TYPES[entry->type].name[0] == 'i';
}

static bool is_negative(const gguf_entry *entry) {
    return TYPES[entry->type].name[0] == 'i' && entry->value[entry->size - 1] >= 0x80;
}

uint64_t gguf_number(const model *contents, const char *key, uint64_t otherwise) {
    const gguf_entry *entry = gguf_find(contents, key);
    return entry && is_integer(entry) && !is_negative(entry) ? load(entry->value, entry->size)
                                                             : otherwise;
}

// Puts `replacement` in the place of the entry with this key, or at the end. Null puts nothing.
static void replace(model *contents, const char *key, const gguf_entry *replacement) {
    const gguf_entry *old = gguf_find(contents, key);
    gguf_entry *entries = model_allocate(contents, contents->gguf.count + 1, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < contents->gguf.count; i++) {
        const gguf_entry *each = &contents->gguf.entries[i];
        if (each != old)
            entries[count++] = *each;
        else if (replacement)
            entries[count++] = *replacement;
    }
    if (!old && replacement)
        entries[count++] = *replacement;
    contents->gguf.entries = entries;
    contents->gguf.count = count;
}

void gguf_set_u32(model *contents, const char *key, uint32_t number) {
    uint8_t *value = memcpy(model_allocate(contents, 1, sizeof number), &number, sizeof number);
    replace(contents, key, &(gguf_entry){key, GGUF_U32, value, sizeof number});
}

void gguf_remove(model *contents, const char *key) {
    replace(contents, key, NULL);
}

static phrase array_text(const uint8_t *value) {
    const uint64_t type = load(value, sizeof(uint32_t));
    phrase text = {""};
    append(&text, "%s[%" PRIu64 "]", type < GGUF_TYPE_COUNT ? TYPES[type].name : "?",
           load(value + sizeof(uint32_t), sizeof(uint64_t)));
    return text;
}

static phrase integer_text(const gguf_entry *entry) {
    const uint64_t bits = load(entry->value, entry->size);
    const uint64_t mask = UINT64_MAX >> (64 - 8 * entry->size);
    phrase text = {""};
    append(&text, is_negative(entry) ? "-%" PRIu64 : "%" PRIu64,
           is_negative(entry) ? -bits & mask : bits);
    return text;
}

phrase gguf_value_text(const gguf_entry *entry) {
    const size_t length_size = gguf_least_size(GGUF_STRING);
    float single = 0;
    double wide = 0;
    switch (entry->type) {
    case GGUF_STRING:
        return printable_bytes((const char *)entry->value + length_size, entry->size - length_size);
    case GGUF_ARRAY: return array_text(entry->value);
    case GGUF_BOOL: return printable(entry->value[0] ? "true" : "false");
    case GGUF_F32: memcpy(&single, entry->value, sizeof single); return float_text(single);
    case GGUF_F64: memcpy(&wide, entry->value, sizeof wide); return double_text(wide);
    default: return integer_text(entry);
    }
}
