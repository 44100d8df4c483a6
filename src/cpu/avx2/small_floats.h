// Moves a group of signed floats of 8 bits or fewer to and from registers.
#ifndef BITLANE_CPU_AVX2_SMALL_FLOATS_H
#define BITLANE_CPU_AVX2_SMALL_FLOATS_H

#include "codes.h"

#include <bitlane/narrow.h>

// The constants of round_by_magic(), which the AVX-512 path shares.
typedef struct magic_numbers {
    int least_power, from_power, line_up;
} magic_numbers;

BL_HOT magic_numbers magic_for(bl_narrow narrow) {
    const int shift = 23 - narrow.mantissa_bits;
    const int start = 0x10000 - ((128 - narrow.bias + shift) << narrow.mantissa_bits);
    return (magic_numbers){.least_power = (128 - narrow.bias) << 23,
                           .from_power = (127 + shift) << 23 | start,
                           .line_up = 1 << 16 | 1 << (7 - narrow.mantissa_bits)};
}

// The sum in bl_narrow_encode_magic(). Its upper 16 bits hold the exponent and its lower 16 the
// count of steps, so one multiply-add lines them up and adds them. The count starts below zero, by
// as much as the least magic number's exponent adds.
BL_HOT __m256i round_by_magic(__m256 x, bl_narrow narrow) {
    const magic_numbers magic = magic_for(narrow);
    const __m256i size = magnitude_bits(x);
    const __m256i power = _mm256_max_epi32(_mm256_and_si256(size, splat_32(BL_INFINITY_BITS)),
                                           splat_32(magic.least_power));
    const __m256 to_magic = _mm256_castsi256_ps(splat_32(magic.from_power));
    const __m256 sum =
        _mm256_fmadd_ps(_mm256_castsi256_ps(power), to_magic, _mm256_castsi256_ps(size));
    return _mm256_madd_epi16(_mm256_castps_si256(sum), splat_32(magic.line_up));
}

// Sixteen codes with no sign and no upper limit, as one round of packs leaves them.
BL_HOT __m256i round_sixteen(__m256 a, __m256 b, bl_narrow narrow) {
    const __m256i sums = _mm256_packs_epi32(round_by_magic(a, narrow), round_by_magic(b, narrow));
    return _mm256_srli_epi16(sums, 7 - narrow.mantissa_bits);
}

// All ones for each of 32 floats that is NaN, in pack_bytes()'s order.
BL_HOT __m256i pack_nans(const __m256 x[4]) {
    __m256i nans[4];
    for (size_t i = 0; i < 4; i++)
        nans[i] = is_nan(x[i]);
    return pack_bytes(nans);
}

BL_HOT void store_small_floats(uint8_t *dst, const __m256 x[4], bl_format format, bool saturate) {
    const bl_narrow narrow = bl_narrow_format(format);
    const int bits = 1 + narrow.exponent_bits + narrow.mantissa_bits;
    // Without saturation, stop one step later: that code is infinity or NaN.
    const bool is_past = !saturate && narrow.specials != BL_SPECIALS_NONE;
    const __m256i limit = splat_8((int)bl_narrow_max_code(narrow) + is_past);
    const __m256i sizes =
        _mm256_packus_epi16(round_sixteen(x[0], x[1], narrow), round_sixteen(x[2], x[3], narrow));
    __m256i codes = _mm256_or_si256(_mm256_min_epu8(sizes, limit), pack_signs(x, bits));
    if (any(nan_among(x)))
        codes = _mm256_blendv_epi8(codes, splat_8((int)bl_narrow_nan_code(narrow)), pack_nans(x));
    store_packed(dst, codes, bits);
}

// With its mantissa lined up, an 8-bit float's code is an f16 with the wrong bias, subnormals
// included. So the hardware converts it, and one multiplication puts the bias right.
BL_HOT void load_bytes(__m256 x[4], const uint8_t *src, bl_format format) {
    const bl_narrow narrow = bl_narrow_format(format);
    const __m256i line_up = splat_16(1 << (10 - narrow.mantissa_bits));
    const int size_bits = (int)bl_narrow_nan_code(narrow) << (10 - narrow.mantissa_bits);
    const __m256 rebias = _mm256_set1_ps((float)(1 << (15 - narrow.bias)));
    for (size_t i = 0; i < 2; i++) {
        // Extended, the sign reaches the top bit. The mask clears the copies on the way.
        const __m256i words = _mm256_cvtepi8_epi16(load_128(src + 16 * i));
        const __m256i lined_up = _mm256_mullo_epi16(words, line_up);
        __m256i halves = _mm256_and_si256(lined_up, splat_16(0x8000 | size_bits));
        if (narrow.specials ==
            BL_SPECIALS_NAN) { // Only all ones carries into f16's spare exponent bit.
            const __m256i carried = _mm256_add_epi16(halves, line_up);
            halves = _mm256_or_si256(halves, _mm256_and_si256(carried, splat_16(0x4000)));
        }
        x[2 * i] = _mm256_mul_ps(_mm256_cvtph_ps(lower_half(halves)), rebias);
        x[2 * i + 1] = _mm256_mul_ps(_mm256_cvtph_ps(upper_half(halves)), rebias);
    }
}

// Byte `byte` of the floats that the 16 codes from `first` stand for. The compiler works it out.
BL_HOT __m256i float_bytes(bl_narrow narrow, uint32_t first, int byte) {
    uint8_t table[16];
#pragma GCC unroll 16
    for (uint32_t i = 0; i < 16; i++)
        table[i] = (uint8_t)(bl_f32_bits(bl_narrow_decode(first + i, narrow)) >> 8 * byte);
    return both_halves(load_128(table));
}

// Looks that byte up for codes below 32. A shuffle gives 0 where its index has the top bit set.
BL_HOT __m256i look_up(__m256i codes, bl_narrow narrow, int byte) {
    if (narrow.exponent_bits + narrow.mantissa_bits < 4)
        return _mm256_shuffle_epi8(float_bytes(narrow, 0, byte), codes);
    return _mm256_or_si256(
        _mm256_shuffle_epi8(float_bytes(narrow, 0, byte),
                            _mm256_add_epi8(codes, splat_8(128 - 16))),
        _mm256_shuffle_epi8(float_bytes(narrow, 16, byte), _mm256_sub_epi8(codes, splat_8(16))));
}

// Six bits and fewer make so few values that the upper two bytes of each float come from tables.
// The lower two are zero.
BL_HOT void load_by_table(__m256 x[4], const uint8_t *src, bl_format format) {
    const bl_narrow narrow = bl_narrow_format(format);
    const int bits = 1 + narrow.exponent_bits + narrow.mantissa_bits;
    const __m256i zero = _mm256_setzero_si256();
    // Unpacking widens each half of a register on its own, so deal the codes out between them.
    const __m256i codes = _mm256_permutevar8x32_epi32(load_codes(src, bl_uint(bits)),
                                                      _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    const __m256i index = bits == 6 ? _mm256_and_si256(codes, splat_8(31)) : codes;
    const __m256i low = look_up(index, narrow, 2);
    __m256i high = look_up(index, narrow, 3);
    if (bits == 6) // The index had no room for the sign.
        high = _mm256_or_si256(high, _mm256_slli_epi16(_mm256_xor_si256(codes, index), 2));
    const __m256i a = _mm256_unpacklo_epi8(low, high), b = _mm256_unpackhi_epi8(low, high);
    const __m256i floats[4] = {_mm256_unpacklo_epi16(zero, a), _mm256_unpackhi_epi16(zero, a),
                               _mm256_unpacklo_epi16(zero, b), _mm256_unpackhi_epi16(zero, b)};
    for (size_t i = 0; i < 4; i++)
        x[i] = _mm256_castsi256_ps(floats[i]);
}

BL_HOT void load_small_floats(__m256 x[4], const uint8_t *src, bl_format format) {
    if (format == BL_E4M3 || format == BL_E5M2)
        load_bytes(x, src, format);
    else
        load_by_table(x, src, format);
}

#endif
