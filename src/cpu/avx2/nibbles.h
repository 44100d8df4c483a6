// What the nibbles of the 4-bit block formats stand for, as tables for a byte shuffle.
#ifndef BITLANE_CPU_AVX2_NIBBLES_H
#define BITLANE_CPU_AVX2_NIBBLES_H

#include "lanes.h"

#include <bitlane/mxfp4.h>

// What moves the least e2m1 integer up to 0, for a multiplication that takes unsigned bytes.
enum { E2M1_BIAS = 12 };

// Byte i is the integer that nibble i stands for, plus `bias`. The compiler works it out.
BL_HOT __m128i nibble_values(bl_format format, int bias) {
    int8_t values[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        values[i] = (int8_t)(bias + (format == BL_Q4_0 ? i - 8 : bl_mxfp4_integer((uint32_t)i)));
    return load_128(values);
}

// AVX2 multiplies unsigned bytes by signed ones, so 4-bit weights are moved up by this much.
BL_HOT int bias_of(bl_format format) {
    return format == BL_Q4_0 ? 8 : format == BL_Q8_0 ? 0 : E2M1_BIAS;
}

// What the low nibbles of 32 bytes stand for, or if `high` is 1 the others, each plus bias_of().
BL_HOT __m256i biased_nibbles(__m256i bytes, size_t high, bl_format format) {
    const __m256i nibbles = _mm256_and_si256(_mm256_srli_epi16(bytes, 4 * (int)high), splat_8(15));
    if (format == BL_Q4_0) // Its nibble is already its value plus the bias.
        return nibbles;
    return _mm256_shuffle_epi8(both_halves(nibble_values(format, bias_of(format))), nibbles);
}

#endif
