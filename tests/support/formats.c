#include "formats.h"

#include "model_blocks.h"
#include "model_fixed.h"
#include "model_nvfp4.h"
#include "numbers.h"

static void tame_f16(uint8_t *block, uint64_t *seed) {
    block[1] = (uint8_t)((block[1] & 0x80) | random_int(seed, 0x30, 0x43));
}

static void tame_e8m0(uint8_t *block, uint64_t *seed) {
    block[0] = (uint8_t)random_int(seed, 124, 129);
}

static void encode_nvfp4(uint8_t *block, const float *x, bl_format format) {
    (void)format;
    model_nvfp4_encode(block, x);
}

static void decode_nvfp4(float *x, const uint8_t *block, bl_format format) {
    (void)format;
    model_nvfp4_decode(x, block);
}

static void tame_nvfp4(uint8_t *block, uint64_t *seed) {
    for (int run = 0; run < 4; run++)
        block[run] = (uint8_t)random_int(seed, 0x20, 0x48);
}

enum { NONE = -1 };

static const struct {
    bl_format_info info;
    void (*encode)(uint8_t *block, const float *x, bl_format format);
    void (*decode)(float *x, const uint8_t *block, bl_format format);
    double peak;
    void (*tame)(uint8_t *block, uint64_t *seed);
    /* A block's first bytes, for each odd_scale. IRREGULAR is one that a shortcut would misread. */
    int64_t scales[INFINITE + 1];
    narrow_model narrow; /* For a float that is not in narrow_models, to which lab 8.7 is held. */
} known[FORMAT_COUNT] = {
    [BL_I4] = {.info = {"i4", BL_KIND_INTEGER, 4, true, 1, 0}},
    [BL_U4] = {.info = {"u4", BL_KIND_INTEGER, 4, false, 1, 0}},
    [BL_I8] = {.info = {"i8", BL_KIND_INTEGER, 8, true, 1, 0}},
    [BL_U8] = {.info = {"u8", BL_KIND_INTEGER, 8, false, 1, 0}},
    [BL_I16] = {.info = {"i16", BL_KIND_INTEGER, 16, true, 1, 0}},
    [BL_U16] = {.info = {"u16", BL_KIND_INTEGER, 16, false, 1, 0}},
    [BL_Q4_0] = {{"q4_0", BL_KIND_BLOCK, 4, true, 32, 18},
                 .encode = model_block_encode,
                 .decode = model_block_decode,
                 .peak = -8,
                 .tame = tame_f16,
                 .scales = {0x0001, 0xFBFF, 0x83FF, 0x7E00, 0x7C00}},
    [BL_Q8_0] = {{"q8_0", BL_KIND_BLOCK, 8, true, 32, 34},
                 .encode = model_block_encode,
                 .decode = model_block_decode,
                 .peak = 127,
                 .tame = tame_f16,
                 .scales = {0x0001, 0xFBFF, 0x83FF, 0x7E00, 0x7C00}},
    [BL_MXFP4] = {{"mxfp4", BL_KIND_BLOCK, 4, true, 32, 17},
                  .encode = model_block_encode,
                  .decode = model_block_decode,
                  .peak = 7,
                  .tame = tame_e8m0,
                  .scales = {0, 252, 1, NONE, NONE}},
    [BL_F16] = {.info = {"f16", BL_KIND_FLOAT, 16, true, 1, 0}},
    [BL_BF16] = {.info = {"bf16", BL_KIND_FLOAT, 16, true, 1, 0}},
    [BL_E4M3] = {.info = {"e4m3", BL_KIND_FLOAT, 8, true, 1, 0}},
    [BL_E5M2] = {.info = {"e5m2", BL_KIND_FLOAT, 8, true, 1, 0}},
    [BL_E2M3] = {.info = {"e2m3", BL_KIND_FLOAT, 6, true, 1, 0}},
    [BL_E3M2] = {.info = {"e3m2", BL_KIND_FLOAT, 6, true, 1, 0}},
    [BL_E2M1] = {.info = {"e2m1", BL_KIND_FLOAT, 4, true, 1, 0}},
    [BL_E8M0] = {.info = {"e8m0", BL_KIND_FLOAT, 8, false, 1, 0}},
    [BL_NVFP4] = {{"nvfp4", BL_KIND_BLOCK, 4, true, 64, 36},
                  .encode = encode_nvfp4,
                  .decode = decode_nvfp4,
                  .peak = 6,
                  .tame = tame_nvfp4,
                  .scales = {0x01010101, 0x7E7E7E7E, 0x7FFF87C0, NONE, NONE}},
};

bool has_oracle(bl_format format) {
    const bl_format_info *const info = &known[format].info;
    return info->name &&
           (info->kind != BL_KIND_FLOAT || narrow_model_of(format) || known[format].narrow.name);
}

const bl_format_info *facts_of(bl_format format) {
    return known[format].info.name ? &known[format].info : &format_rows[format].info;
}

bl_field field_of(bl_format format) {
    const bl_format_info *const facts = facts_of(format);
    return (bl_field){facts->bits, facts->kind == BL_KIND_INTEGER && facts->is_signed, false};
}

narrow_model narrow_of(bl_format format) {
    if (narrow_model_of(format))
        return *narrow_model_of(format);
    if (known[format].narrow.name)
        return known[format].narrow;
    const bl_narrow narrow = bl_narrow_format(format);
    const uint32_t largest = bl_narrow_max_code(narrow);
    return (narrow_model){facts_of(format)->name,
                          format,
                          facts_of(format)->bits,
                          narrow.mantissa_bits,
                          narrow.bias,
                          largest,
                          narrow.specials == BL_SPECIALS_IEEE ? largest + 1 : 0,
                          narrow.specials == BL_SPECIALS_NONE ? 0 : bl_narrow_nan_code(narrow)};
}

float largest_of(bl_format format) {
    if (facts_of(format)->kind == BL_KIND_INTEGER)
        return (float)model_max(facts_of(format)->bits, facts_of(format)->is_signed);
    const narrow_model narrow = narrow_of(format);
    return model_narrow_decode(&narrow, narrow.largest);
}

size_t block_length(bl_format format) {
    return (size_t)facts_of(format)->block_elements;
}

size_t fewest_columns(bl_format format) {
    return block_length(format) < 32 ? 32 : block_length(format);
}

void expected_block(uint8_t *block, const float *x, bl_format format) {
    if (has_oracle(format))
        known[format].encode(block, x, format);
    else
        format_rows[format].encode(block, x);
}

void expected_values(float *x, const uint8_t *block, bl_format format) {
    if (has_oracle(format))
        known[format].decode(x, block, format);
    else
        format_rows[format].decode(x, block);
}

double peak_of(bl_format format) {
    return has_oracle(format) ? known[format].peak : 1;
}

void tame_block(uint8_t *block, bl_format format, uint64_t *seed) {
    if (has_oracle(format)) {
        known[format].tame(block, seed);
        return;
    }
    float x[LONGEST_BLOCK];
    for (size_t j = 0; j < block_length(format); j++)
        x[j] = (float)random_unit(seed);
    expected_block(block, x, format);
}

static size_t element_bytes(bl_format format) {
    return block_length(format) * (size_t)facts_of(format)->bits / 8;
}

static size_t scale_bytes(bl_format format) {
    return (size_t)facts_of(format)->block_bytes - element_bytes(format);
}

void set_scale(uint8_t *block, bl_format format, odd_scale which) {
    if (known[format].scales[GREATEST] != 0 && known[format].scales[which] != NONE)
        memcpy(block, &known[format].scales[which], scale_bytes(format));
}

void set_elements(uint8_t *block, bl_format format, int byte) {
    memset(block + scale_bytes(format), byte, element_bytes(format));
}
