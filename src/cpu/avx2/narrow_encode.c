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
    const __m256i infinity = splat_16((int)bl_narrow_max_code(bl_narrow_format(format)) + 1);
    const __m256i step_back = splat_16(saturate);
    for (bl_walk at = walk(route); walk_on(&at, FLOAT_GROUP);)
        for (size_t i = 0; i < 2; i++) {
            const __m256i halves = round_to_halves(at.src + 64 * i, format);
            const __m256i size = _mm256_and_si256(halves, splat_16(0x7FFF));
            const __m256i held = _mm256_sub_epi16(
                halves, _mm256_and_si256(_mm256_cmpeq_epi16(size, infinity), step_back));
            store_256(at.dst + 32 * i, _mm256_blendv_epi8(held, splat_16(0x7FFF),
                                                          _mm256_cmpgt_epi16(size, infinity)));
        }
}

// The signed formats of 8 bits and fewer

//! [magic]
// bl_narrow_encode_magic() without the sign, on magnitudes held to `limit`. NaN gives -1.
BL_HOT __m256i round_by_magic(__m256 x, bl_narrow narrow, __m256i limit) {
    const int dropped = 23 - narrow.mantissa_bits;
    const __m256i least = splat_32((128 - narrow.bias) << 23);
    const __m256i held = _mm256_min_epi32(magnitude_bits(x), limit);
    const __m256i exponent =
        _mm256_and_si256(_mm256_max_epi32(held, least), splat_32(INFINITY_BITS));
    const __m256i magic = _mm256_add_epi32(exponent, splat_32(dropped << 23));
    const __m256 sum = _mm256_add_ps(_mm256_castsi256_ps(held), _mm256_castsi256_ps(magic));
    const __m256i code =
        _mm256_add_epi32(_mm256_srlv_epi32(_mm256_sub_epi32(exponent, least), splat_32(dropped)),
                         _mm256_sub_epi32(_mm256_castps_si256(sum), magic));
    return _mm256_or_si256(code, is_nan(x));
}
//! [magic]

BL_HOT void encode_small(const bl_route *route, const bl_task *task, int bits) {
    const bl_narrow narrow = bl_narrow_format(task->format);
    // Without saturation, stop one step later: that code is infinity or NaN.
    const uint32_t largest = bl_f32_bits(bl_narrow_decode(bl_narrow_max_code(narrow), narrow));
    const uint32_t past = !task->saturate && narrow.specials != BL_SPECIALS_NONE;
    const __m256i limit = splat_32((int)(largest + (past << (23 - narrow.mantissa_bits))));
    const int sign_bit = 1 << (bits - 1);
    for (bl_walk at = walk(route); walk_on(&at, FLOAT_GROUP);) {
        __m256i raw[4], rounded[4];
        for (size_t i = 0; i < 4; i++) {
            raw[i] = load_256(at.src + 32 * i);
            rounded[i] = round_by_magic(_mm256_castsi256_ps(raw[i]), narrow, limit);
        }
        // Saturating packs keep each sign, so the signs take one step for all 32. A NaN's -1 both
        // clears its sign and sets every other bit.
        const __m256i sizes = pack_bytes(rounded);
        const __m256i signs =
            _mm256_srli_epi16(_mm256_andnot_si256(sizes, pack_bytes(raw)), 8 - bits);
        const __m256i codes = _mm256_or_si256(_mm256_and_si256(sizes, splat_8(sign_bit - 1)),
                                              _mm256_and_si256(signs, splat_8(sign_bit)));
        store_codes(at.dst, order_bytes(codes), bits, false);
    }
}

// e8m0

BL_HOT void encode_scales(const bl_route *route, bool saturate) {
    const __m256i limit = splat_32(saturate ? 254 : 255);
    const __m256i not_positive = splat_32(saturate ? 0 : 255);
    for (bl_walk at = walk(route); walk_on(&at, FLOAT_GROUP);) {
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
    if (task->format == BL_F16)
        encode_halves(route, BL_F16, task->saturate);
    else if (task->format == BL_BF16)
        encode_halves(route, BL_BF16, task->saturate);
    else if (task->format == BL_E8M0)
        encode_scales(route, task->saturate);
    else if (task->field.bits == 8)
        encode_small(route, task, 8);
    else if (task->field.bits == 6)
        encode_small(route, task, 6);
    else
        encode_small(route, task, 4);
}
