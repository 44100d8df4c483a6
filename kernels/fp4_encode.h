// encode_eight() for MXFP4 and NVFP4: see formats/eights.h. The reference functions take about 25
// instructions for each element, which is more than the memory leaves time for. These take 10.
#ifndef BITLANE_KERNELS_FP4_ENCODE_H
#define BITLANE_KERNELS_FP4_ENCODE_H

#include "stage.h"

// The e2m1 code of 8 * `eighth`, which is from 0 to 8, in the low bits of the magic number. Ties go
// toward zero. Beyond 7 the code is 8, one too many.
BL_DEVICE uint32_t e2m1_magnitude(float eighth) {
    // Codes go up in steps of 0.5 until 2, of 1 until 4, then of 2: the least of three lines. Each
    // slope is a hair too low, which tips a tie and takes no other value as far as one.
    const float just_under_1 = 1.0f - 0x1p-24f;
    const float fine = __fmaf_rn(eighth, 16 * just_under_1, BL_MAGIC_F32);
    const float middle = __fmaf_rn(eighth, 8 * just_under_1, BL_MAGIC_F32 + 2);
    const float coarse = __fmaf_rn(eighth, 4 * just_under_1, BL_MAGIC_F32 + 4);
    return bl_f32_bits(fminf(fminf(fine, middle), coarse));
}

// The codes of an eight: byte j has low[j]'s in its low nibble, and high[j]'s in its high.
// `eighth` gives a value's magnitude in eighths of its scale, held to 1, and 0 for NaN.
template <typename Eighth>
BL_DEVICE uint32_t e2m1_word(const float *low, const float *high, Eighth eighth) {
    uint32_t codes = 0, signs = 0;
    BL_UNROLL
    for (int nibble = 7; nibble >= 0; nibble--) {
        const float x = (nibble % 2 ? high : low)[nibble / 2];
        codes = 16 * codes + (e2m1_magnitude(eighth(x)) - bl_f32_bits(BL_MAGIC_F32));
        signs = __funnelshift_l(bl_f32_bits(x), signs, 4);
    }
    codes -= codes >> 3 & 0x11111111; // 8 becomes 7.
    // Zero has no sign. Adding 7 to any other code sets the nibble's top bit.
    return codes | (signs & (codes + 0x77777777) & 0x88888888);
}

BL_DEVICE void encode_eight(bl_mxfp4 *block, unsigned k, const float *low, const float *high,
                            float extreme) {
    const bl_block_scale scale = bl_mxfp4_scale(extreme);
    const float factor = bl_mul_f32(scale.inverse, 0.125f);
    const uint32_t word =
        e2m1_word(low, high, [=](float x) { return __saturatef(bl_mul_f32(fabsf(x), factor)); });
    bl_store_words_by(&block->q[4 * k], &word, 4, 1);
    if (k == 0)
        block->scale = (uint8_t)scale.stored;
}

// Here each run of 16 is two eights, and `extreme` is the run's.
BL_DEVICE void encode_eight(bl_nvfp4 *block, unsigned k, const float *low, const float *high,
                            float extreme) {
    const uint8_t scale = bl_nvfp4_scale(extreme);
    const float divisor = bl_mul_f32(bl_nvfp4_step(scale), 16.0f);
    const float inverse = divisor == 0.0f ? 0.0f : bl_div_f32(1.0f, divisor);
    // The product may be a little off the quotient. Correcting it by its exact remainder puts a tie
    // on the halfway point, and every other value on its own side.
    const uint32_t word = e2m1_word(low, high, [=](float x) {
        const float guess = __saturatef(bl_mul_f32(fabsf(x), inverse));
        return __saturatef(__fmaf_rn(__fmaf_rn(-guess, divisor, fabsf(x)), inverse, guess));
    });
    bl_vector_store(&block->q[k / 2][k % 2 * 4], &word, 4);
    if (k % 2 == 0)
        block->scale[k / 2] = scale;
}

#endif
