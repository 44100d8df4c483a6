/* The oracle for packed registers: one byte, nibble or bit at a time. */
#ifndef BITLANE_ORACLE_MODEL_PACKED_H
#define BITLANE_ORACLE_MODEL_PACKED_H

#include "model_narrow.h"
#include "numbers.h"

/* Element i of a word that holds elements of `bits` bits. */
static inline uint32_t model_element(uint32_t word, int i, int bits) {
    return (word >> i * bits) % (UINT32_C(1) << bits);
}

static inline uint32_t model_permute(uint32_t low, uint32_t high, uint32_t selector) {
    const uint32_t both[2] = {low, high};
    int8_t from[8], to[4];
    memcpy(from, both, sizeof from);
    for (int i = 0; i < 4; i++) {
        const uint32_t nibble = model_element(selector, i, 4);
        to[i] = (int8_t)(nibble < 8 ? from[nibble] : -(from[nibble - 8] < 0));
    }
    memcpy(&low, to, sizeof low);
    return low;
}

static inline uint32_t model_lookup(const uint32_t *table, uint32_t indices) {
    uint32_t found = 0;
    for (int i = 0; i < 4; i++)
        ((uint8_t *)&found)[i] = ((const uint8_t *)table)[model_element(indices, i, 4)];
    return found;
}

static inline uint32_t model_logic3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
    for (int i = 0; i < 32; i++) {
        const uint32_t row =
            4 * model_element(a, i, 1) + 2 * model_element(b, i, 1) + model_element(c, i, 1);
        result += model_element(table, (int)row, 1) << i;
    }
    return result;
}

static inline uint32_t model_select(uint32_t mask, uint32_t ones, uint32_t zeros) {
    uint32_t result = 0;
    for (int i = 0; i < 32; i++)
        result += model_element(model_element(mask, i, 1) ? ones : zeros, i, 1) << i;
    return result;
}

static inline int32_t model_dot4(uint32_t a, uint32_t b, int32_t sum) {
    int64_t total = sum;
    for (int i = 0; i < 4; i++)
        total += (int64_t)((const int8_t *)&a)[i] * ((const int8_t *)&b)[i];
    return (int32_t)(uint32_t)total;
}

static inline int32_t model_mixed_dot4(uint32_t a, uint32_t b, int32_t sum) {
    int64_t total = sum;
    for (int i = 0; i < 4; i++)
        total += (int64_t)((const uint8_t *)&a)[i] * ((const int8_t *)&b)[i];
    return (int32_t)(uint32_t)total;
}

static inline uint32_t model_interleave(uint32_t word) {
    static const int order[8] = {0, 2, 4, 6, 1, 3, 5, 7};
    uint32_t result = 0;
    for (int i = 0; i < 8; i++)
        result += model_element(word, order[i], 4) << 4 * i;
    return result;
}

/* The codes of two floats, side by side. */
static inline uint32_t model_pair(bl_format format, float low, float high, bool saturate) {
    const narrow_model *const m = narrow_model_of(format);
    return model_narrow_encode(m, low, saturate) +
           (model_narrow_encode(m, high, saturate) << m->bits);
}

/* Pair k of a word's nibbles or bytes, less the zero point, as f16 or bf16. */
static inline uint32_t model_integer_pair(bl_format format, uint32_t word, int bits, int k,
                                          int zero_point) {
    const int low = (int)model_element(word, bits == 4 ? k : 2 * k, bits);
    const int high = (int)model_element(word, bits == 4 ? k + 4 : 2 * k + 1, bits);
    return model_pair(format, (float)(low - zero_point), (float)(high - zero_point), false);
}

/* The value of code i in a pair. */
static inline float model_pair_value(bl_format format, uint32_t pair, int i) {
    const narrow_model *const m = narrow_model_of(format);
    return model_narrow_decode(m, model_element(pair, i, m->bits));
}

static inline uint32_t model_swizzle(uint32_t index, int bits, int base, int shift) {
    uint32_t result = index;
    for (int i = base; i < base + bits; i++)
        if (model_element(index, i + shift, 1))
            result = model_element(index, i, 1) ? result - (1U << i) : result + (1U << i);
    return result;
}

#endif
