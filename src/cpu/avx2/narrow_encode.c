// Encodes the narrow floats with AVX2.
#include "halves.h"
#include "loops.h"
#include "small_floats.h"

// f16 and bf16

// Rounding could carry out of a NaN's lower half, so for bf16 each NaN becomes a plain one first.
BL_HOT __m256 load_for_halves(const uint8_t *src, size_t index, bl_format format) {
    const __m256 x = load_floats(src, index);
    const __m256 plain = _mm256_castsi256_ps(splat_32(0x7FC00000));
    return format == BL_F16 ? x : _mm256_blendv_ps(x, plain, _mm256_castsi256_ps(is_nan(x)));
}

BL_HOT void encode_halves(const bl_route *route, bl_format format, bool saturate) {
    const __m256i largest = splat_16((int)bl_narrow_max_code(bl_narrow_format(format)));
    const __m256i infinity = _mm256_add_epi16(largest, splat_16(1));
    FOR_EACH_PLACE (at, route, FLOAT_GROUP) {
        __m256i halves[2], sizes[2];
        for (size_t i = 0; i < 2; i++) {
            halves[i] = round_to_halves(load_for_halves(at.src, 2 * i, format),
                                        load_for_halves(at.src, 2 * i + 1, format), format);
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

static void encode_f16(const bl_route *route, const bl_task *task) {
    encode_halves(route, BL_F16, task->saturate);
}

static void encode_bf16(const bl_route *route, const bl_task *task) {
    encode_halves(route, BL_BF16, task->saturate);
}

// The signed formats of 8 bits and fewer

BL_HOT void encode_small(const bl_route *route, bl_format format, bool saturate) {
    FOR_EACH_PLACE (at, route, FLOAT_GROUP) {
        __m256 x[4];
        for (size_t i = 0; i < 4; i++)
            x[i] = load_floats(at.src, i);
        store_small_floats(at.dst, x, format, saturate);
    }
}

static void encode_e4m3(const bl_route *route, const bl_task *task) {
    encode_small(route, BL_E4M3, task->saturate);
}

static void encode_e5m2(const bl_route *route, const bl_task *task) {
    encode_small(route, BL_E5M2, task->saturate);
}

static void encode_e2m3(const bl_route *route, const bl_task *task) {
    encode_small(route, BL_E2M3, task->saturate);
}

static void encode_e3m2(const bl_route *route, const bl_task *task) {
    encode_small(route, BL_E3M2, task->saturate);
}

static void encode_e2m1(const bl_route *route, const bl_task *task) {
    encode_small(route, BL_E2M1, task->saturate);
}

// e8m0

// The code is the exponent, after rounding 1.5 and above upward, so a float's upper half decides
// it. Only the least code, 2^-127, is subnormal as a float, and it reaches to 1.5 * 2^-127.
BL_HOT __m256i round_to_exponents(__m256i a, __m256i b) {
    const __m256i tops = _mm256_packs_epi32(_mm256_srai_epi32(a, 16), _mm256_srai_epi32(b, 16));
    return _mm256_and_si256(_mm256_srli_epi16(_mm256_add_epi16(tops, splat_16(0x40)), 7),
                            _mm256_cmpgt_epi16(tops, splat_16(0x60 - 1)));
}

static void encode_e8m0(const bl_route *route, const bl_task *task) {
    const bool saturate = task->saturate;
    const __m256i limit = splat_8(saturate ? 254 : 255);
    FOR_EACH_PLACE (at, route, FLOAT_GROUP) {
        __m256 x[4];
        __m256i bits[4];
        for (size_t i = 0; i < 4; i++) {
            x[i] = load_floats(at.src, i);
            bits[i] = _mm256_castps_si256(x[i]);
        }
        __m256i codes =
            _mm256_min_epu8(limit, _mm256_packus_epi16(round_to_exponents(bits[0], bits[1]),
                                                       round_to_exponents(bits[2], bits[3])));
        if (!saturate) // Zero and negative values give NaN, which is all ones.
            codes = _mm256_or_si256(codes, _mm256_cmpgt_epi8(splat_8(1), pack_bytes(bits)));
        if (any(nan_among(x)))
            codes = _mm256_or_si256(codes, pack_nans(x));
        store_256(at.dst, order_bytes(codes));
    }
}

const bl_loop bl_avx2_encode_narrow[FORMAT_COUNT] = {
    [BL_F16] = {.spans = encode_f16},   [BL_BF16] = {.spans = encode_bf16},
    [BL_E4M3] = {.spans = encode_e4m3}, [BL_E5M2] = {.spans = encode_e5m2},
    [BL_E2M3] = {.spans = encode_e2m3}, [BL_E3M2] = {.spans = encode_e3m2},
    [BL_E2M1] = {.spans = encode_e2m1}, [BL_E8M0] = {.spans = encode_e8m0},
};
