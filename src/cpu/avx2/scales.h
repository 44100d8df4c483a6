// Gathers the scales of eight blocks into the lanes of one register.
#ifndef BITLANE_CPU_AVX2_SCALES_H
#define BITLANE_CPU_AVX2_SCALES_H

#include "lanes.h"

#include <bitlane/blocks.h>

// The scales of eight Q8_0 blocks. A load that starts 2i bytes before block i has its scale in
// lane i, so gathering them takes only blends.
BL_HOT __m128i q8_0_scales(const uint8_t *blocks) {
    const size_t load_gap = sizeof(bl_q8_0) - 2;
    __m128i words = load_128(blocks);
    words = _mm_blend_epi16(words, load_128(blocks + 1 * load_gap), 1 << 1);
    words = _mm_blend_epi16(words, load_128(blocks + 2 * load_gap), 1 << 2);
    words = _mm_blend_epi16(words, load_128(blocks + 3 * load_gap), 1 << 3);
    words = _mm_blend_epi16(words, load_128(blocks + 4 * load_gap), 1 << 4);
    words = _mm_blend_epi16(words, load_128(blocks + 5 * load_gap), 1 << 5);
    words = _mm_blend_epi16(words, load_128(blocks + 6 * load_gap), 1 << 6);
    return _mm_blend_epi16(words, load_128(blocks + 7 * load_gap), 1 << 7);
}

// The same for Q4_0. Each load of 32 bytes holds two scales, one in each half.
BL_HOT __m128i q4_0_scales(const uint8_t *blocks) {
    __m256i words = load_256(blocks);
    words = _mm256_blend_epi32(words, load_256(blocks + 32), 0x11 << 1);
    words = _mm256_blend_epi32(words, load_256(blocks + 64), 0x11 << 2);
    words = _mm256_blend_epi32(words, load_256(blocks + 96), 0x11 << 3);
    return _mm_blend_epi16(lower_half(words), upper_half(words), 0xAA);
}

// And for MXFP4's one byte, into 32-bit lanes.
BL_HOT __m256i mxfp4_scales(const uint8_t *blocks) {
    __m256i words = load_256(blocks);
    words = _mm256_blend_epi16(words, load_256(blocks + 32), 1 << 1);
    words = _mm256_blend_epi16(words, load_256(blocks + 64), 1 << 2);
    words = _mm256_blend_epi16(words, load_256(blocks + 96), 1 << 3);
    const __m128i bytes =
        _mm_blendv_epi8(lower_half(words), upper_half(words), _mm_set1_epi16(-256));
    return _mm256_cvtepu8_epi32(bytes);
}

// bl_mxfp4_step() of eight scales in 32-bit lanes.
BL_HOT __m256 mxfp4_steps(__m256i scale) {
    const __m256i normal = _mm256_slli_epi32(_mm256_sub_epi32(scale, splat_32(1)), 23);
    const __m256i subnormal = _mm256_slli_epi32(_mm256_add_epi32(scale, splat_32(1)), 21);
    return _mm256_castsi256_ps(_mm256_max_epi32(normal, subnormal));
}

// bl_nvfp4_step() of eight scales in 16-bit lanes. An e4m3 that is moved up to the top of an f16's
// mantissa keeps its meaning, subnormal or not, but for the bias: it reads 256 times too small.
BL_HOT __m256 nvfp4_steps(__m128i scales) {
    const __m128i is_zero = _mm_cmpeq_epi16(scales, _mm_set1_epi16(0x7F));
    const __m128i codes = _mm_andnot_si128(is_zero, _mm_and_si128(scales, _mm_set1_epi16(0x7F)));
    return _mm256_mul_ps(_mm256_cvtph_ps(_mm_slli_epi16(codes, 7)), _mm256_set1_ps(128));
}

// bl_block_step() or bl_mxfp4_step() of eight blocks.
BL_HOT __m256 load_scales(const uint8_t *blocks, bl_format format) {
    if (format != BL_MXFP4)
        return _mm256_cvtph_ps(format == BL_Q8_0 ? q8_0_scales(blocks) : q4_0_scales(blocks));
    return mxfp4_steps(mxfp4_scales(blocks));
}

#endif
