// Decodes the narrow floats with AVX2.
#include "codes.h"
#include "loops.h"

#include <bitlane/narrow.h>

static void decode_f16(const bl_route *route) {
    FOR_EACH_GROUP (at, route, 2 * (size_t)BL_GROUP) {
        __m256 x[4];
        for (size_t i = 0; i < 4; i++)
            x[i] = _mm256_cvtph_ps(load_128(at.src + 16 * i));
        put_floats(&at, x);
    }
}

static void decode_bf16(const bl_route *route) {
    FOR_EACH_GROUP (at, route, 2 * (size_t)BL_GROUP) {
        __m256i x[4];
        for (size_t i = 0; i < 4; i++)
            x[i] = _mm256_slli_epi32(_mm256_cvtepu16_epi32(load_128(at.src + 16 * i)), 16);
        put(&at, x, 4);
    }
}

// An e8m0 code is a float's exponent field, but for 0, which is 2^-127, and 255, which is NaN.
static void decode_scales(const bl_route *route) {
    FOR_EACH_GROUP (at, route, BL_GROUP) {
        __m256i x[4];
        for (size_t i = 0; i < 4; i++) {
            const __m256i code = _mm256_cvtepu8_epi32(_mm_loadu_si64(at.src + 8 * i));
            const __m256i bits = _mm256_max_epi32(_mm256_slli_epi32(code, 23), splat_32(0x400000));
            const __m256i nan = _mm256_srli_epi32(_mm256_cmpeq_epi32(code, splat_32(255)), 1);
            x[i] = _mm256_or_si256(bits, nan);
        }
        put(&at, x, 4);
    }
}

//! [through_f16]
// With its mantissa lined up, a small float's code is an f16 with the wrong bias, subnormals
// included. So the hardware converts it, and one multiplication puts the bias right.
BL_HOT void decode_small(const bl_route *route, bl_format format) {
    const bl_narrow narrow = bl_narrow_format(format);
    const int bits = 1 + narrow.exponent_bits + narrow.mantissa_bits;
    const __m256i line_up = splat_16(1 << (10 - narrow.mantissa_bits));
    const int size_bits = (int)bl_narrow_nan_code(narrow) << (10 - narrow.mantissa_bits);
    const __m256 rebias = _mm256_set1_ps((float)(1 << (15 - narrow.bias)));
    FOR_EACH_GROUP (at, route, 4 * (size_t)bits) {
        __m256i codes = load_codes(at.src, bits, false);
        if (bits < 8)
            codes = extend_sign(codes, splat_8(1 << (bits - 1)));
        __m256 x[4];
        for (size_t i = 0; i < 2; i++) {
            // Extended, the sign reaches the top bit. The mask clears the copies on the way.
            const __m256i words = _mm256_cvtepi8_epi16(i ? upper_half(codes) : lower_half(codes));
            const __m256i lined_up = _mm256_mullo_epi16(words, line_up);
            __m256i halves = _mm256_and_si256(lined_up, splat_16(0x8000 | size_bits));
            if (narrow.specials == BL_SPECIALS_NAN) { // All ones is a NaN in f16 too.
                const __m256i size = _mm256_and_si256(lined_up, splat_16(size_bits));
                halves = _mm256_or_si256(halves, _mm256_cmpeq_epi16(size, splat_16(size_bits)));
            }
            x[2 * i] = _mm256_mul_ps(_mm256_cvtph_ps(lower_half(halves)), rebias);
            x[2 * i + 1] = _mm256_mul_ps(_mm256_cvtph_ps(upper_half(halves)), rebias);
        }
        put_floats(&at, x);
    }
}
//! [through_f16]

void bl_avx2_decode_narrow(const bl_route *route, const bl_task *task) {
    switch (task->format) {
    case BL_F16: decode_f16(route); break;
    case BL_BF16: decode_bf16(route); break;
    case BL_E4M3: decode_small(route, BL_E4M3); break;
    case BL_E5M2: decode_small(route, BL_E5M2); break;
    case BL_E2M3: decode_small(route, BL_E2M3); break;
    case BL_E3M2: decode_small(route, BL_E3M2); break;
    case BL_E2M1: decode_small(route, BL_E2M1); break;
    default: decode_scales(route); break;
    }
}
