// Encodes the narrow floats with AVX2.
#include "codes.h"
#include "loops.h"

#include <bitlane/narrow.h>

// f16 and bf16

// Sixteen floats, rounded as IEEE 754 says. A NaN becomes some NaN.
BL_HOT __m256i round_to_halves(const uint8_t *src, bl_format format) {
    if (format == BL_F16)
        return _mm256_setr_m128i(_mm256_cvtps_ph(load_floats(src, 0), _MM_FROUND_TO_NEAREST_INT),
                                 _mm256_cvtps_ph(load_floats(src, 1), _MM_FROUND_TO_NEAREST_INT));
    __m256i tops[2];
    for (size_t i = 0; i < 2; i++) { // bl_shift_to_even()
        const __m256i bits = load_256(src + 32 * i);
        const __m256i odd = _mm256_and_si256(_mm256_srli_epi32(bits, 16), splat_32(1));
        const __m256i sum = _mm256_add_epi32(_mm256_add_epi32(bits, splat_32(0x7FFF)), odd);
        tops[i] = _mm256_srli_epi32(_mm256_or_si256(sum, is_nan(load_floats(src, i))), 16);
    }
    return order_words(_mm256_packus_epi32(tops[0], tops[1]));
}

BL_HOT void encode_halves(const bl_route *route, bl_format format, bool saturate) {
    const __m256i largest = splat_16((int)bl_narrow_max_code(bl_narrow_format(format)));
    const __m256i infinity = _mm256_add_epi16(largest, splat_16(1));
    FOR_EACH_GROUP (at, route, FLOAT_GROUP) {
        __m256i halves[2], sizes[2];
        for (size_t i = 0; i < 2; i++) {
            halves[i] = round_to_halves(at.src + 64 * i, format);
            sizes[i] = _mm256_and_si256(halves[i], splat_16(0x7FFF));
        }
        if (any(_mm256_cmpgt_epi16(_mm256_max_epi16(sizes[0], sizes[1]), largest)))
            for (size_t i = 0; i < 2; i++) {
                if (saturate) // A true comparison is -1, and the largest value is infinity - 1.
                    halves[i] = _mm256_add_epi16(halves[i], _mm256_cmpeq_epi16(sizes[i], infinity));
                halves[i] = _mm256_blendv_epi8(halves[i], splat_16(0x7FFF),
                                               _mm256_cmpgt_epi16(sizes[i], infinity));
            }
        store_256(at.dst, halves[0]);
        store_256(at.dst + 32, halves[1]);
    }
}

// The signed formats of 8 bits and fewer

//! [magic]
// The sum in bl_narrow_encode_magic(), for magnitudes held to `limit`. Its upper 16 bits hold the
// exponent and its lower 16 the count of steps, so one multiply-add lines them up and adds them.
BL_HOT __m256i round_by_magic(__m256 x, bl_narrow narrow, __m256i limit) {
    const __m256i held = _mm256_min_epi32(magnitude_bits(x), limit);
    const __m256i exponent = _mm256_max_epi32(_mm256_and_si256(held, splat_32(BL_INFINITY_BITS)),
                                              splat_32((128 - narrow.bias) << 23));
    const __m256i magic = _mm256_add_epi32(exponent, splat_32((23 - narrow.mantissa_bits) << 23));
    const __m256 sum = _mm256_add_ps(_mm256_castsi256_ps(held), _mm256_castsi256_ps(magic));
    return _mm256_madd_epi16(_mm256_castps_si256(sum),
                             splat_32(1 << 16 | 1 << (7 - narrow.mantissa_bits)));
}

// Sixteen codes without their signs, as one round of packs leaves them.
BL_HOT __m256i round_sixteen(__m256 a, __m256 b, bl_narrow narrow, __m256i limit) {
    const __m256i sums =
        _mm256_packs_epi32(round_by_magic(a, narrow, limit), round_by_magic(b, narrow, limit));
    const int least_magic = 128 - narrow.bias + 23 - narrow.mantissa_bits;
    return _mm256_srli_epi16(_mm256_sub_epi16(sums, splat_16(least_magic << 7)),
                             7 - narrow.mantissa_bits);
}
//! [magic]

BL_HOT void encode_small(const bl_route *route, bl_format format, bool saturate) {
    const bl_narrow narrow = bl_narrow_format(format);
    const int bits = 1 + narrow.exponent_bits + narrow.mantissa_bits;
    // Without saturation, stop one step later: that code is infinity or NaN.
    const uint32_t largest = bl_f32_bits(bl_narrow_decode(bl_narrow_max_code(narrow), narrow));
    const uint32_t past = !saturate && narrow.specials != BL_SPECIALS_NONE;
    const __m256i limit = splat_32((int)(largest + (past << (23 - narrow.mantissa_bits))));
    FOR_EACH_GROUP (at, route, FLOAT_GROUP) {
        __m256 x[4];
        __m256i raw[4], nans[4];
        for (size_t i = 0; i < 4; i++) {
            x[i] = load_floats(at.src, i);
            raw[i] = _mm256_castps_si256(x[i]);
        }
        // Saturating packs keep each sign, so the signs take one step for all 32.
        const __m256i signs = _mm256_and_si256(pack_bytes(raw), splat_8(0x80));
        __m256i codes =
            _mm256_or_si256(_mm256_srli_epi16(signs, 8 - bits),
                            _mm256_packs_epi16(round_sixteen(x[0], x[1], narrow, limit),
                                               round_sixteen(x[2], x[3], narrow, limit)));
        if (any(_mm256_or_si256(either_is_nan(x[0], x[1]), either_is_nan(x[2], x[3])))) {
            for (size_t i = 0; i < 4; i++)
                nans[i] = is_nan(x[i]);
            codes = _mm256_blendv_epi8(codes, splat_8((int)bl_narrow_nan_code(narrow)),
                                       pack_bytes(nans));
        }
        store_codes(at.dst, order_bytes(codes), bits, false);
    }
}

// e8m0

BL_HOT void encode_scales(const bl_route *route, bool saturate) {
    const __m256i limit = splat_32(saturate ? 254 : 255);
    const __m256i not_positive = splat_32(saturate ? 0 : 255);
    FOR_EACH_GROUP (at, route, FLOAT_GROUP) {
        __m256i codes[4];
        for (size_t i = 0; i < 4; i++) {
            // The code is the exponent, after rounding 1.5 and above upward. Only the least code,
            // 2^-127, is subnormal as a float, and it reaches to 1.5 * 2^-127.
            const __m256i bits = load_256(at.src + 32 * i);
            __m256i code = _mm256_srli_epi32(_mm256_add_epi32(bits, splat_32(0x400000)), 23);
            code = _mm256_and_si256(_mm256_min_epi32(code, limit),
                                    _mm256_cmpgt_epi32(bits, splat_32(0x600000 - 1)));
            code = _mm256_or_si256(
                code, _mm256_and_si256(_mm256_cmpgt_epi32(splat_32(1), bits), not_positive));
            codes[i] =
                _mm256_max_epi32(code, _mm256_srli_epi32(is_nan(load_floats(at.src, i)), 24));
        }
        store_integers(at.dst, codes, 8, false);
    }
}

void bl_avx2_encode_narrow(const bl_route *route, const bl_task *task) {
    switch (task->format) {
    case BL_F16: encode_halves(route, BL_F16, task->saturate); break;
    case BL_BF16: encode_halves(route, BL_BF16, task->saturate); break;
    case BL_E4M3: encode_small(route, BL_E4M3, task->saturate); break;
    case BL_E5M2: encode_small(route, BL_E5M2, task->saturate); break;
    case BL_E2M3: encode_small(route, BL_E2M3, task->saturate); break;
    case BL_E3M2: encode_small(route, BL_E3M2, task->saturate); break;
    case BL_E2M1: encode_small(route, BL_E2M1, task->saturate); break;
    default: encode_scales(route, task->saturate); break;
    }
}
