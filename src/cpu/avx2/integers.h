// Moves a group of 4-, 8- or 16-bit integers to and from registers.
#ifndef BITLANE_CPU_AVX2_INTEGERS_H
#define BITLANE_CPU_AVX2_INTEGERS_H

#include "codes.h"

// Reads integers `8 * i` to `8 * i + 7` of a group.
BL_HOT __m256i load_integers(const uint8_t *src, size_t i, int bits, bool is_signed) {
    if (bits == 16) {
        const __m128i words = load_128(src + 16 * i);
        return is_signed ? _mm256_cvtepi16_epi32(words) : _mm256_cvtepu16_epi32(words);
    }
    if (bits == 8) {
        const __m128i bytes = _mm_loadu_si64(src + 8 * i);
        return is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes);
    }
    // Every lane takes all eight nibbles, and shifts its own to the top and down again.
    const __m256i top = _mm256_sllv_epi32(_mm256_broadcastd_epi32(load_few(src + 4 * i, 4)),
                                          _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0));
    return is_signed ? _mm256_srai_epi32(top, 28) : _mm256_srli_epi32(top, 28);
}

// Clamps first, since the conversion turns anything too large, and NaN, into INT32_MIN.
BL_HOT __m256i saturate(__m256 x, const bl_task *how) {
    x = _mm256_max_ps(nan_to_zero(x), _mm256_set1_ps((float)(how->range.min - how->zero_point)));
    x = _mm256_min_ps(x, _mm256_set1_ps((float)(how->range.max - how->zero_point)));
    return _mm256_add_epi32(_mm256_cvtps_epi32(x), splat_32(how->zero_point));
}

// For 8 bits or fewer, the saturating packs can do most of the clamping. That goes wrong only where
// the conversion gave INT32_MIN, which packs to INT16_MIN; then this writes nothing and says so.
BL_HOT bool store_quickly(uint8_t *dst, const __m256i q[4], const bl_task *how, int bits,
                          bool is_signed) {
    __m256i a = _mm256_packs_epi32(q[0], q[1]);
    __m256i b = _mm256_packs_epi32(q[2], q[3]);
    if (any(_mm256_cmpeq_epi16(_mm256_min_epi16(a, b), splat_16(INT16_MIN))))
        return false;
    if (how->divide) { // Only QuantizeLinear has a zero point.
        a = _mm256_adds_epi16(a, splat_16(how->zero_point));
        b = _mm256_adds_epi16(b, splat_16(how->zero_point));
    }
    __m256i bytes = is_signed ? _mm256_packs_epi16(a, b) : _mm256_packus_epi16(a, b);
    if (is_signed && how->range.min > INT8_MIN)
        bytes = _mm256_max_epi8(bytes, splat_8(how->range.min));
    if (bits < 8)
        bytes = is_signed ? _mm256_min_epi8(bytes, splat_8(how->range.max))
                          : _mm256_min_epu8(bytes, splat_8(how->range.max));
    store_packed(dst, bytes, bits);
    return true;
}

// Rounds 32 floats that are already scaled, and stores them within the range of `how`.
BL_HOT void store_saturated(uint8_t *dst, const __m256 x[4], const bl_task *how, int bits,
                            bool is_signed) {
    __m256i q[4];
    for (size_t i = 0; i < 4; i++)
        q[i] = _mm256_cvtps_epi32(x[i]);
    if (bits <= 8 && store_quickly(dst, q, how, bits, is_signed))
        return;
    for (size_t i = 0; i < 4; i++)
        q[i] = saturate(x[i], how);
    store_integers(dst, q, bits, is_signed);
}

#endif
