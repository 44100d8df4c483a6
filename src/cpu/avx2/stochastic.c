// Stochastic rounding to any narrow float with AVX2.
#include "codes.h"
#include "loops.h"

#include <bitlane/narrow.h>

enum { LEAST_NORMAL_BITS = 0x00800000 };

// The magnitude's code as bl_narrow_encode_stochastic() finds it, before any limit.
BL_HOT __m256i round_stochastically(__m256i magnitude, __m256i random, bl_narrow narrow) {
    // The significand gains a leading one, or if it is subnormal is doubled, to match field 0.
    const int least = narrow.is_scale ? 0 : 128 - narrow.bias;
    const __m256i field = _mm256_srli_epi32(magnitude, 23);
    const __m256i mantissa = _mm256_and_si256(magnitude, splat_32(LEAST_NORMAL_BITS - 1));
    const __m256i significand =
        _mm256_add_epi32(mantissa, _mm256_min_epi32(magnitude, splat_32(LEAST_NORMAL_BITS)));

    const __m256i kept = _mm256_max_epi32(field, splat_32(least));
    const __m256i dropped =
        _mm256_add_epi32(_mm256_sub_epi32(kept, field), splat_32(23 - narrow.mantissa_bits));
    const __m256i below = _mm256_add_epi32(
        _mm256_sllv_epi32(_mm256_sub_epi32(kept, splat_32(least)), splat_32(narrow.mantissa_bits)),
        _mm256_srlv_epi32(significand, dropped));
    // A shift by a negative count gives 0, so only the one that is wanted counts.
    const __m256i fraction =
        _mm256_or_si256(_mm256_sllv_epi32(significand, _mm256_sub_epi32(splat_32(32), dropped)),
                        _mm256_srlv_epi32(significand, _mm256_sub_epi32(dropped, splat_32(32))));
    // fraction > UINT32_MAX - random, as a signed comparison.
    return _mm256_sub_epi32(below,
                            _mm256_cmpgt_epi32(_mm256_xor_si256(fraction, splat_32(INT32_MIN)),
                                               _mm256_xor_si256(random, splat_32(INT32_MAX))));
}

BL_HOT void encode_stochastic(const bl_route *route, const bl_task *task, int bits, bool is_scale) {
    const bl_narrow narrow = bl_narrow_format(is_scale ? BL_E8M0 : task->format);
    const __m256i max_code = splat_32((int)bl_narrow_max_code(narrow));
    const __m256i nan_code = splat_32((int)bl_narrow_nan_code(narrow));
    const uint8_t *const first_src = task->src;
    const uint8_t *const first_random = (const uint8_t *)task->random;
    FOR_EACH_GROUP (at, route, FLOAT_GROUP) {
        const uint8_t *const random = first_random + (at.src - first_src);
        prefetch_ahead(random, FLOAT_GROUP);
        __m256i codes[4];
        for (size_t i = 0; i < 4; i++) {
            const __m256 x = load_floats(at.src, i);
            const __m256i negative = _mm256_srai_epi32(_mm256_castps_si256(x), 31);
            __m256i code =
                round_stochastically(magnitude_bits(x), load_256(random + 32 * i), narrow);
            if (is_scale) // No code is spent on zero, and negative values give the least.
                code = _mm256_andnot_si256(negative, _mm256_subs_epu16(code, splat_32(1)));
            code = _mm256_min_epi32(code, max_code);
            if (!is_scale)
                code = _mm256_or_si256(code, _mm256_and_si256(negative, splat_32(1 << (bits - 1))));
            codes[i] = _mm256_blendv_epi8(code, nan_code, is_nan(x));
        }
        store_integers(at.dst, codes, bits, false);
    }
}

void bl_avx2_encode_stochastic(const bl_route *route, const bl_task *task) {
    if (task->format == BL_E8M0) {
        encode_stochastic(route, task, 8, true);
        return;
    }
    switch (task->field.bits) {
    case 16: encode_stochastic(route, task, 16, false); break;
    case 8: encode_stochastic(route, task, 8, false); break;
    case 6: encode_stochastic(route, task, 6, false); break;
    default: encode_stochastic(route, task, 4, false); break;
    }
}
