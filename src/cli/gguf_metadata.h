// A GGUF's metadata: keys with typed values. A value is kept as the bytes that the file has, so
// that one which we do not understand is written back exactly.
#ifndef CLI_GGUF_METADATA_H
#define CLI_GGUF_METADATA_H

#include "model.h"

typedef enum gguf_type {
    GGUF_U8,
    GGUF_I8,
    GGUF_U16,
    GGUF_I16,
    GGUF_U32,
    GGUF_I32,
    GGUF_F32,
    GGUF_BOOL,
    GGUF_STRING, // A 64-bit length, then that many bytes.
    GGUF_ARRAY,  // A 32-bit type, a 64-bit count, then that many values.
    GGUF_U64,
    GGUF_I64,
    GGUF_F64,
    GGUF_TYPE_COUNT,
} gguf_type;

typedef struct gguf_entry {
    const char *key;
    gguf_type type;
    const uint8_t *value;
    size_t size;
} gguf_entry;

// The bytes in a value of this type. For a string or an array, in an empty one.
size_t gguf_least_size(gguf_type type);

// Returns null if there is none.
const gguf_entry *gguf_find(const model *contents, const char *key);

// The value of an entry that is a whole number of 0 or more, or else `otherwise`.
uint64_t gguf_number(const model *contents, const char *key, uint64_t otherwise);

// These give the model a new list of entries, since it may share the old one.
void gguf_set_u32(model *contents, const char *key, uint32_t number);
void gguf_remove(model *contents, const char *key);

// A value as `inspect` shows it. Of an array, that is its length and type.
phrase gguf_value_text(const gguf_entry *entry);

#endif
