// The element types that tensor files hold.
#ifndef CLI_DTYPE_H
#define CLI_DTYPE_H

#include <bitlane/format.h>

typedef struct dtype {
    const char *name;  // As safetensors spells it, or else ggml.
    const char *numpy; // As .npy spells it after the byte order, or null if NumPy has no such type.
    int bits;
    int elements; // How many share those bits: 1, but for a GGUF's blocks.
    int format;   // The bl_format with the same bits, or NO_FORMAT.
} dtype;

enum { NO_FORMAT = -1 };

extern const dtype *const DTYPE_F32, *const DTYPE_F64, *const DTYPE_C64;

// Each of these returns null if there is none.
const dtype *dtype_named(const char *name);
const dtype *dtype_of_numpy(const char *code);
const dtype *dtype_of_format(bl_format format);

// Whether weights come in this type: f16, bf16, f32 or f64.
bool is_wide_float(const dtype *type);

// Whether this is one of the library's floats of 8 bits or fewer.
bool is_narrow_float(const dtype *type);

// Whether this is one of ggml's types of block, which only a GGUF has.
bool is_blocks(const dtype *type);

// The size of `count` elements, which are whole blocks.
uint64_t dtype_bytes(const dtype *type, uint64_t count);

#endif
