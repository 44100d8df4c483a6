#include "ggml_type.h"

typedef struct ggml_type {
    uint32_t number;
    int file_type;
    dtype type; // Just the name, for a type that dtype.c has.
} ggml_type;

#define PLAIN(type_name)                                                                           \
    { .name = (type_name), .format = NO_FORMAT }
#define BLOCKS(name, elements, bytes, format)                                                      \
    { name, NULL, 8 * (bytes), elements, format }

// The numbers that are missing have been withdrawn. Where one type is the base of several mixes,
// as Q4_K is of Q4_K_S and Q4_K_M, the tensors do not tell the file's type.
static const ggml_type TYPES[] = {
    {0, 0, PLAIN("F32")},
    {1, 1, PLAIN("F16")},
    {2, 2, BLOCKS("Q4_0", 32, 18, BL_Q4_0)},
    {3, 3, BLOCKS("Q4_1", 32, 20, NO_FORMAT)},
    {6, 8, BLOCKS("Q5_0", 32, 22, NO_FORMAT)},
    {7, 9, BLOCKS("Q5_1", 32, 24, NO_FORMAT)},
    {8, 7, BLOCKS("Q8_0", 32, 34, BL_Q8_0)},
    // As the gguf package 0.19 writes it. ggml's own has 36 bytes, and never leaves memory.
    {9, NO_FILE_TYPE, BLOCKS("Q8_1", 32, 40, NO_FORMAT)},
    {10, NO_FILE_TYPE, BLOCKS("Q2_K", 256, 84, NO_FORMAT)},
    {11, NO_FILE_TYPE, BLOCKS("Q3_K", 256, 110, NO_FORMAT)},
    {12, NO_FILE_TYPE, BLOCKS("Q4_K", 256, 144, NO_FORMAT)},
    {13, NO_FILE_TYPE, BLOCKS("Q5_K", 256, 176, NO_FORMAT)},
    {14, 18, BLOCKS("Q6_K", 256, 210, NO_FORMAT)},
    {15, NO_FILE_TYPE, BLOCKS("Q8_K", 256, 292, NO_FORMAT)},
    {16, 19, BLOCKS("IQ2_XXS", 256, 66, NO_FORMAT)},
    {17, NO_FILE_TYPE, BLOCKS("IQ2_XS", 256, 74, NO_FORMAT)},
    {18, 23, BLOCKS("IQ3_XXS", 256, 98, NO_FORMAT)},
    {19, 24, BLOCKS("IQ1_S", 256, 50, NO_FORMAT)},
    {20, 25, BLOCKS("IQ4_NL", 32, 18, NO_FORMAT)},
    {21, NO_FILE_TYPE, BLOCKS("IQ3_S", 256, 110, NO_FORMAT)},
    {22, NO_FILE_TYPE, BLOCKS("IQ2_S", 256, 82, NO_FORMAT)},
    {23, 30, BLOCKS("IQ4_XS", 256, 136, NO_FORMAT)},
    {24, NO_FILE_TYPE, PLAIN("I8")},
    {25, NO_FILE_TYPE, PLAIN("I16")},
    {26, NO_FILE_TYPE, PLAIN("I32")},
    {27, NO_FILE_TYPE, PLAIN("I64")},
    {28, NO_FILE_TYPE, PLAIN("F64")},
    {29, 31, BLOCKS("IQ1_M", 256, 56, NO_FORMAT)},
    {30, 32, PLAIN("BF16")},
    {34, 36, BLOCKS("TQ1_0", 256, 54, NO_FORMAT)},
    {35, 37, BLOCKS("TQ2_0", 256, 66, NO_FORMAT)},
    {39, 38, BLOCKS("MXFP4", 32, 17, BL_MXFP4)},
    {40, 39, BLOCKS("NVFP4", 64, 36, BL_NVFP4)},
    {41, 40, BLOCKS("Q1_0", 128, 18, NO_FORMAT)},
    {42, 41, BLOCKS("Q2_0", 64, 18, NO_FORMAT)},
    {43, 42, PLAIN("F8_E4M3")},
};

enum { TYPE_COUNT = sizeof TYPES / sizeof *TYPES };

const dtype *ggml_dtype(uint32_t number) {
    for (const ggml_type *row = TYPES; row < TYPES + TYPE_COUNT; row++)
        if (row->number == number)
            return is_blocks(&row->type) ? &row->type : dtype_named(row->type.name);
    return NULL;
}

const dtype *ggml_dtype_of_format(bl_format format) {
    if (format == BL_F16 || format == BL_BF16)
        return dtype_of_format(format);
    for (const ggml_type *row = TYPES; row < TYPES + TYPE_COUNT; row++)
        if (row->type.format == (int)format)
            return &row->type;
    return NULL;
}

static const ggml_type *row_of(const dtype *type) {
    const ggml_type *row = TYPES;
    while (strcmp(row->type.name, type->name) != 0)
        row++;
    return row;
}

uint32_t ggml_number(const dtype *type) {
    return row_of(type)->number;
}

int ggml_file_type(const dtype *type) {
    return row_of(type)->file_type;
}
