// Short names for AVX2's loads, stores, broadcasts and changes of width. Any alignment will do.
#ifndef BITLANE_CPU_AVX2_LANES_H
#define BITLANE_CPU_AVX2_LANES_H

#include "../task.h"

#include <immintrin.h>

BL_HOT __m128i load_128(const void *src) {
    return _mm_loadu_si128((const __m128i_u *)src);
}

BL_HOT __m256i load_256(const void *src) {
    return _mm256_loadu_si256((const __m256i_u *)src);
}

BL_HOT void store_128(void *dst, __m128i value) {
    _mm_storeu_si128((__m128i_u *)dst, value);
}

BL_HOT void store_256(void *dst, __m256i value) {
    _mm256_storeu_si256((__m256i_u *)dst, value);
}

// Four bytes, in every lane. This takes only a load, where gcc would go by an integer register.
BL_HOT __m256i load_everywhere(const void *src) {
    __m256i four;
    __asm__("vpbroadcastd %1, %0" : "=x"(four) : "m"(*(const uint8_t(*)[4])src));
    return four;
}

// These two count in whole registers: `index` 1 is the second 32 bytes.
BL_HOT __m256 load_floats(const uint8_t *src, size_t index) {
    return _mm256_castsi256_ps(load_256(src + 32 * index));
}

BL_HOT __m256d load_doubles(const uint8_t *src, size_t index) {
    return _mm256_castsi256_pd(load_256(src + 32 * index));
}

BL_HOT __m256i splat_8(int value) {
    return _mm256_set1_epi8((char)value);
}

BL_HOT __m256i splat_16(int value) {
    return _mm256_set1_epi16((short)value);
}

BL_HOT __m256i splat_32(int value) {
    return _mm256_set1_epi32(value);
}

BL_HOT __m128i lower_half(__m256i value) {
    return _mm256_castsi256_si128(value);
}

BL_HOT __m128i upper_half(__m256i value) {
    return _mm256_extracti128_si256(value, 1);
}

BL_HOT __m256i both_halves(__m128i value) {
    return _mm256_broadcastsi128_si256(value);
}

// The bits of each float without its sign. As integers they sort by size, with NaN above infinity.
BL_HOT __m256i magnitude_bits(__m256 x) {
    return _mm256_and_si256(_mm256_castps_si256(x), splat_32(INT32_MAX));
}

BL_HOT __m256i either_is_nan(__m256 a, __m256 b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_UNORD_Q));
}

BL_HOT __m256i is_nan(__m256 x) {
    return either_is_nan(x, x);
}

// Whether a comparison was true in any lane. Use it for what seldom happens.
BL_HOT bool any(__m256i comparison) {
    return __builtin_expect(_mm256_movemask_epi8(comparison) != 0, 0);
}

BL_HOT __m256i nan_among(const __m256 x[4]) {
    return _mm256_or_si256(either_is_nan(x[0], x[1]), either_is_nan(x[2], x[3]));
}

BL_HOT __m256 nan_to_zero(__m256 x) {
    return _mm256_and_ps(x, _mm256_cmp_ps(x, x, _CMP_ORD_Q));
}

BL_HOT float add_lanes(__m256 sums) {
    __m128 sum = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
    sum = _mm_add_ps(sum, _mm_movehl_ps(sum, sum));
    return _mm_cvtss_f32(_mm_add_ss(sum, _mm_movehdup_ps(sum)));
}

// Adds each pair of 16-bit integers into 32 bits.
BL_HOT __m256i add_neighbours(__m256i words) {
    return _mm256_madd_epi16(words, splat_16(1));
}

// AVX2's packs narrow each half of a register on its own, so they interleave their inputs. These
// put the elements back in order after one round of packs, and after two.
BL_HOT __m256i order_words(__m256i packed) {
    return _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

BL_HOT __m256i order_bytes(__m256i packed) {
    return _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

// Narrows 32 integers to signed bytes with saturation, leaving them for order_bytes().
BL_HOT __m256i pack_bytes(const __m256i ints[4]) {
    return _mm256_packs_epi16(_mm256_packs_epi32(ints[0], ints[1]),
                              _mm256_packs_epi32(ints[2], ints[3]));
}

// The signs of 32 floats, each as the top bit of a code of `bits` bits, in pack_bytes()'s order.
// Saturating packs keep each sign.
BL_HOT __m256i pack_signs(const __m256 x[4], int bits) {
    __m256i raw[4];
    for (size_t i = 0; i < 4; i++)
        raw[i] = _mm256_castps_si256(x[i]);
    return _mm256_srli_epi16(_mm256_and_si256(pack_bytes(raw), splat_8(0x80)), 8 - bits);
}

#endif
