// Moves f16 and bf16 to and from registers of floats.
#ifndef BITLANE_CPU_AVX2_HALVES_H
#define BITLANE_CPU_AVX2_HALVES_H

#include "lanes.h"

// Reads 32 of them.
BL_HOT void load_halves(__m256 x[4], const uint8_t *src, bl_format format) {
    // Moves a bf16 to the top of each lane. A shuffle gives 0 where its index has the top bit set.
    const __m256i to_tops = _mm256_setr_epi16(-1, 0x100, -1, 0x302, -1, 0x504, -1, 0x706, -1, 0x908,
                                              -1, 0xB0A, -1, 0xD0C, -1, 0xF0E);
    for (size_t i = 0; i < 4; i++) {
        const __m128i halves = load_128(src + 16 * i);
        x[i] = format == BL_F16
                   ? _mm256_cvtph_ps(halves)
                   : _mm256_castsi256_ps(_mm256_shuffle_epi8(both_halves(halves), to_tops));
    }
}

// bl_shift_to_even() by 16.
BL_HOT __m256i round_to_bf16(__m256 x) {
    const __m256i bits = _mm256_castps_si256(x);
    const __m256i odd = _mm256_and_si256(_mm256_srli_epi32(bits, 16), splat_32(1));
    const __m256i sum = _mm256_add_epi32(_mm256_add_epi32(bits, splat_32(0x7FFF)), odd);
    return _mm256_srli_epi32(sum, 16);
}

// Sixteen floats, rounded as IEEE 754 says. For bf16, the lower half of a NaN must be zero.
BL_HOT __m256i round_to_halves(__m256 a, __m256 b, bl_format format) {
    if (format == BL_F16)
        return _mm256_setr_m128i(_mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT),
                                 _mm256_cvtps_ph(b, _MM_FROUND_TO_NEAREST_INT));
    return order_words(_mm256_packus_epi32(round_to_bf16(a), round_to_bf16(b)));
}

#endif
