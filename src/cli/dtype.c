#include "dtype.h"

static const dtype DTYPES[] = {
    {"F32", "f4", 32, 1, NO_FORMAT},
    {"F64", "f8", 64, 1, NO_FORMAT},
    {"C64", "c8", 64, 1, NO_FORMAT},
    {"F16", "f2", 16, 1, BL_F16},
    {"BF16", NULL, 16, 1, BL_BF16},
    {"F8_E4M3", NULL, 8, 1, BL_E4M3},
    {"F8_E5M2", NULL, 8, 1, BL_E5M2},
    {"F8_E8M0", NULL, 8, 1, BL_E8M0},
    {"F8_E4M3FNUZ", NULL, 8, 1, NO_FORMAT},
    {"F8_E5M2FNUZ", NULL, 8, 1, NO_FORMAT},
    {"F6_E2M3", NULL, 6, 1, BL_E2M3},
    {"F6_E3M2", NULL, 6, 1, BL_E3M2},
    {"F4", NULL, 4, 1, BL_E2M1},
    {"BOOL", "b1", 8, 1, NO_FORMAT},
    {"I8", "i1", 8, 1, BL_I8},
    {"U8", "u1", 8, 1, BL_U8},
    {"I16", "i2", 16, 1, BL_I16},
    {"U16", "u2", 16, 1, BL_U16},
    {"I32", "i4", 32, 1, NO_FORMAT},
    {"U32", "u4", 32, 1, NO_FORMAT},
    {"I64", "i8", 64, 1, NO_FORMAT},
    {"U64", "u8", 64, 1, NO_FORMAT},
    {NULL, NULL, 0, 1, NO_FORMAT},
};

const dtype *const DTYPE_F32 = &DTYPES[0];
const dtype *const DTYPE_F64 = &DTYPES[1];
const dtype *const DTYPE_C64 = &DTYPES[2];

const dtype *dtype_named(const char *name) {
    for (const dtype *type = DTYPES; type->name; type++)
        if (strcmp(type->name, name) == 0)
            return type;
    return NULL;
}

const dtype *dtype_of_numpy(const char *code) {
    for (const dtype *type = DTYPES; type->name; type++)
        if (type->numpy && strcmp(type->numpy, code) == 0)
            return type;
    return NULL;
}

const dtype *dtype_of_format(bl_format format) {
    for (const dtype *type = DTYPES; type->name; type++)
        if (type->format == (int)format)
            return type;
    return NULL;
}

bool is_wide_float(const dtype *type) {
    return type == DTYPE_F32 || type == DTYPE_F64 || type->format == BL_F16 ||
           type->format == BL_BF16;
}

bool is_narrow_float(const dtype *type) {
    return type->format != NO_FORMAT && type->bits <= 8 &&
           bl_describe((bl_format)type->format)->kind == BL_KIND_FLOAT;
}

bool is_blocks(const dtype *type) {
    return type->elements > 1;
}

uint64_t dtype_bytes(const dtype *type, uint64_t count) {
    return (count / (uint64_t)type->elements * (uint64_t)type->bits + 7) / 8;
}
