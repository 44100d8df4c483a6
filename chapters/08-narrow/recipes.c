/* This chapter's part of the lookup page. */
#include <example.h>

/* Recipe: Convert a float to FP8, and back
 * Valid: every float, and every narrow format. Ties go to even, and overflow saturates. For two
 * at a time, use bl_narrow_encode_pair() and bl_narrow_decode_pair().
 * CUDA: `__nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E4M3)`, or the type `__nv_fp8_e4m3`.
 * See: narrow-encoding */
//! [float-to-fp8]
#include <bitlane/narrow.h>

float through_fp8(float x) {
    const bl_narrow e4m3 = bl_narrow_format(BL_E4M3);
    const uint32_t code = bl_narrow_encode(x, e4m3); // 0.3 gives 0x2A
    return bl_narrow_decode(code, e4m3);             // 0.3125
}
//! [float-to-fp8]

/* Recipe: Pack an array as FP4 or FP6
 * Valid: any length. The codes form one bit stream, of bl_encoded_size() bytes.
 * CUDA: `__nv_cvt_float_to_fp4` and `__nv_cvt_float_to_fp6` give one code each.
 * See: narrow-kernel */
//! [pack-fp4]
#include <bitlane/array.h>

bl_status pack_fp4(uint8_t *packed, const float *x, size_t n) {
    return bl_encode(packed, x, n, BL_E2M1); // 2.5, 5, -9 gives 64 0f, which is 2, 4, -6
}
//! [pack-fp4]

/* Recipe: Convert to FP8 as ml_dtypes does, so that overflow shows
 * Valid: every float. Overflow gives infinity in e5m2, and NaN in e4m3.
 * CUDA: `__nv_cvt_float_to_fp8` with `__NV_NOSAT`.
 * See: narrow-overflow */
//! [fp8-nonsaturating]
#include <bitlane/array.h>

bl_status to_e5m2(uint8_t *codes, const float *x, size_t n) {
    return bl_encode_nonsaturating(codes, x, n, BL_E5M2); // 1, 1e6 gives 3c 7c: 1, infinity
}
//! [fp8-nonsaturating]

/* Recipe: Round to bf16 or FP8 at random
 * Valid: every float. Give each element its own 32 random bits.
 * See: narrow-encoding */
//! [narrow-stochastic]
#include <bitlane/array.h>

bl_status to_bf16_at_random(uint16_t *codes, const float *x, const uint32_t *random, size_t n) {
    return bl_encode_stochastic(codes, x, random, n, BL_BF16); // 1.001 gives 1 or 1.0078
}
//! [narrow-stochastic]

/* Recipe: Find the largest and the smallest value of a narrow float
 * Valid: every narrow format but e8m0, whose smallest value has code 0.
 * See: narrow-description */
//! [narrow-limits]
#include <bitlane/narrow.h>

float largest_value(bl_narrow format) {
    return bl_narrow_decode(bl_narrow_max_code(format), format); // 28 for bl_narrow_format(BL_E3M2)
}

float smallest_value(bl_narrow format) {
    return bl_narrow_decode(1, format); // 0.0625
}
//! [narrow-limits]

/* Recipe: Quantise weights to MXFP4, and back
 * Valid: a multiple of 32 values. The layout and the rounding are ggml's, and bl_matvec() takes it.
 * CUDA: a value is a `__nv_fp4_e2m1`, and a scale a `__nv_fp8_e8m0`.
 * See: narrow-mxfp4 */
//! [encode-mxfp4]
#include <bitlane/array.h>
#include <bitlane/mxfp4.h>

bl_status encode_mxfp4(bl_mxfp4 *blocks, const float *weights, size_t n) {
    return bl_encode(blocks, weights, n, BL_MXFP4); // fills n / 32 blocks
}

bl_status decode_mxfp4(float *weights, const bl_mxfp4 *blocks, size_t n) {
    return bl_decode(weights, blocks, n, BL_MXFP4);
}
//! [encode-mxfp4]

/* Recipe: Quantise weights to NVFP4, and back
 * Valid: a multiple of 64 values, best if each 16 have an extreme from 0.1 to 1440.
 * CUDA: a value is a `__nv_fp4_e2m1`, and a scale a `__nv_fp8_e4m3`.
 * See: narrow-nvfp4 */
//! [encode-nvfp4]
#include <bitlane/array.h>
#include <bitlane/nvfp4.h>

bl_status encode_nvfp4(bl_nvfp4 *blocks, const float *weights, size_t n) {
    return bl_encode(blocks, weights, n, BL_NVFP4); // fills n / 64 blocks
}

bl_status decode_nvfp4(float *weights, const bl_nvfp4 *blocks, size_t n) {
    return bl_decode(weights, blocks, n, BL_NVFP4);
}
//! [encode-nvfp4]

static void check_blocks(void) {
    float weights[64] = {-0.75f, 0.2f};
    bl_mxfp4 mxfp4[2];
    EXPECT(encode_mxfp4(mxfp4, weights, 64) == BL_OK && decode_mxfp4(weights, mxfp4, 64) == BL_OK);
    EXPECT(weights[0] == -0.75f && weights[1] == 0.1875f);

    float more[128] = {-0.9f, 0.2f};
    bl_nvfp4 nvfp4[2];
    EXPECT(encode_nvfp4(nvfp4, more, 128) == BL_OK && decode_nvfp4(more, nvfp4, 128) == BL_OK);
    EXPECT(more[0] == -0.9375f && more[1] == 0.234375f);
}

int main(void) {
    EXPECT(bl_narrow_encode(0.3f, bl_narrow_format(BL_E4M3)) == 0x2A);
    EXPECT(through_fp8(0.3f) == 0.3125f);
    const bl_narrow e3m2 = bl_narrow_format(BL_E3M2);
    EXPECT(largest_value(e3m2) == 28 && smallest_value(e3m2) == 0.0625f);

    uint8_t bytes[2];
    EXPECT(pack_fp4(bytes, (const float[]){2.5f, 5, -9}, 3) == BL_OK);
    EXPECT(bytes[0] == 0x64 && bytes[1] == 0x0F);
    EXPECT(to_e5m2(bytes, (const float[]){1, 1e6f}, 2) == BL_OK);
    EXPECT(bytes[0] == 0x3C && bytes[1] == 0x7C);

    const uint32_t random[] = {0x12345678, 0xF2345678};
    uint16_t codes[2];
    EXPECT(to_bf16_at_random(codes, (const float[]){1.001f, 1.001f}, random, 2) == BL_OK);
    EXPECT(codes[0] == 0x3F80 && codes[1] == 0x3F81);
    check_blocks();
    return 0;
}
