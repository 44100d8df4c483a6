/* This chapter's part of the lookup page. */
#include <example.h>

/* Recipe: Convert a float to int8 without overflow
 * Valid: every float. Ties go to even, overflow saturates, and NaN gives 0.
 * CUDA: PTX's `cvt.rni.sat.s8.f32`.
 * See: fixed-saturate */
//! [saturate-int8]
#include <bitlane/fixed.h>

int8_t to_int8(float x) {
    return (int8_t)bl_saturate_f32(x, bl_int_range(8)); // 3e9 gives 127
}
//! [saturate-int8]

/* Recipe: Convert audio samples from float to 16 bits, and back
 * Valid: every float. -1 and 1 become -32767 and 32767, and anything beyond them saturates.
 * CUDA: a texture with `cudaReadModeNormalizedFloat` reads such integers as floats.
 * See: fixed-normalized */
//! [audio-samples]
#include <bitlane/array.h>

bl_status to_pcm(int16_t *pcm, const float *samples, size_t n) {
    return bl_to_normalized(pcm, samples, n, BL_I16); // 0.25, -1 gives 8192, -32767
}

bl_status from_pcm(float *samples, const int16_t *pcm, size_t n) {
    return bl_from_normalized(samples, pcm, n, BL_I16);
}
//! [audio-samples]

/* Recipe: Turn a colour from 0 to 1 into a byte, or into 10 bits
 * Valid: every float, and any width from 1 to 22 bits.
 * CUDA: `__saturatef` clamps to the range from 0 to 1, and `__float2uint_rn` rounds the product.
 * See: fixed-normalized */
//! [colour-channel]
#include <bitlane/fixed.h>

int32_t colour_channel(float x, int bits) {
    return bl_normalized_from_f32(x, bl_uint_range(bits)); // 0.2 gives 51 in 8 bits, 205 in 10
}
//! [colour-channel]

/* Recipe: Quantise an array to int8, with the scale taken from its largest magnitude
 * Valid: finite values. Keep `step`: an element is then `q[i] * step`.
 * See: fixed-gain */
//! [quantize-absmax]
#include <bitlane/array.h>
#include <math.h>

bl_status quantize_int8(int8_t *q, float *step, const float *x, size_t n) {
    float largest = 0;
    const bl_status status = bl_absmax_f32(&largest, x, n);
    *step = fmaxf(largest / 127, 1e-30f); // All zeros must not give an infinite gain.
    return status == BL_OK ? bl_to_fixed(q, x, n, BL_I8, 1 / *step) : status;
}
//! [quantize-absmax]

/* Recipe: Match ONNX's QuantizeLinear bit for bit
 * Valid: a finite scale other than 0, and a zero point within the format's range.
 * See: fixed-linear */
//! [quantize-linear]
#include <bitlane/array.h>

// With a scale of 0.5 and a zero point of 5, the values -1, 0, 1.25, 1000 give 3, 5, 7, 255.
bl_status quantize_linear(uint8_t *q, const float *x, size_t n, float scale, int zero_point) {
    return bl_quantize_linear(q, x, n, BL_U8, scale, zero_point);
}
//! [quantize-linear]

/* Recipe: Scale floats straight into packed 4-bit integers
 * Valid: every float, any length and any finite gain. bl_encoded_size() gives the bytes.
 * See: fixed-library */
//! [floats-to-int4]
#include <bitlane/array.h>

bl_status to_int4(uint8_t *packed, const float *x, size_t n, float gain) {
    return bl_to_fixed(packed, x, n, BL_I4, gain); // 0.75, -0.5, 1.25 times 4 gives e3 05
}
//! [floats-to-int4]

/* Recipe: Read a normalised 16-bit value and apply its norm
 * Valid: every stored value and any factor. It is QUDA's `copy_and_scale`.
 * CUDA: `stored * (1.0f / 32767) * norm`, which the compiler may fuse with what follows.
 * See: fixed-normalized */
//! [copy-and-scale]
#include <bitlane/fixed.h>

float with_norm(int16_t stored, float norm) {
    return bl_normalized_scale_f32(stored, bl_int_range(16), norm); // -32767, 2.5 gives -2.5
}
//! [copy-and-scale]

/* Recipe: Quantise bf16 to FP8 or int8 with a scale for each block, row or tensor
 * Valid: every value, any alignment, and any group that divides the length. An element comes back
 * as its code's value times its group's scale. bl_cuda_encode_scaled() is the same on the GPU.
 * See: fixed-groups */
//! [scaled-groups]
#include <bitlane/array.h>

// A scale for each block of 128: `scales` gets n / 128 floats.
bl_status to_fp8_blocks(uint8_t *q, float *scales, const uint16_t *bf16, size_t n) {
    return bl_encode_scaled(q, scales, bf16, BL_REAL_BF16, n, 128, BL_E4M3);
}

// One for each row, also called per token or per channel.
bl_status to_int8_rows(int8_t *q, float *scales, const uint16_t *bf16, size_t rows, size_t cols) {
    return bl_encode_scaled(q, scales, bf16, BL_REAL_BF16, rows * cols, cols, BL_I8);
}

// One for the whole array, also called per tensor.
bl_status to_fp8_tensor(uint8_t *q, float *scale, const uint16_t *bf16, size_t n) {
    return bl_encode_scaled(q, scale, bf16, BL_REAL_BF16, n, n, BL_E4M3);
}
//! [scaled-groups]

/* Recipe: Store a lattice field as 16-bit integers with a norm for each site, as QUDA does
 * Valid: every float. A scale is the site's largest magnitude divided by 32767.
 * See: fixed-groups */
//! [scaled-sites]
#include <bitlane/array.h>

enum { SITE = 24 }; // Four spins of three complex colours.

bl_status store_sites(int16_t *q, float *scales, const float *field, size_t sites) {
    return bl_encode_scaled(q, scales, field, BL_REAL_F32, sites * SITE, SITE, BL_I16);
}

bl_status load_sites(float *field, const int16_t *q, const float *scales, size_t sites) {
    return bl_decode_scaled(field, BL_REAL_F32, q, scales, sites * SITE, SITE, BL_I16);
}
//! [scaled-sites]

static void try_scaled_copies(void) {
    const uint16_t bf16[256] = {[0] = 0x43E0, [1] = 0x3F80, [128] = 0xC460}; // 448, 1 and -896.
    uint8_t fp8[256];
    int8_t q[256];
    float scales[2];
    EXPECT(to_fp8_blocks(fp8, scales, bf16, 256) == BL_OK && scales[0] == 1 && scales[1] == 2);
    EXPECT(fp8[0] == 0x7E && fp8[1] == 0x38 && fp8[128] == 0xFE);
    EXPECT(to_fp8_tensor(fp8, scales, bf16, 256) == BL_OK && scales[0] == 2 && fp8[1] == 0x30);
    EXPECT(to_int8_rows(q, scales, bf16, 2, 128) == BL_OK && q[0] == 127 && q[128] == -127);

    float field[2 * SITE] = {[0] = 32767, [1] = 2.5f, [SITE] = -32767.0f / 1024};
    int16_t stored[2 * SITE];
    EXPECT(store_sites(stored, scales, field, 2) == BL_OK && stored[SITE] == -32767);
    EXPECT(load_sites(field, stored, scales, 2) == BL_OK && field[1] == 2);
    EXPECT(field[SITE] == -32767.0f / 1024);
}

int main(void) {
    try_scaled_copies();
    EXPECT(to_int8(3e9f) == 127);
    EXPECT(colour_channel(0.2f, 8) == 51 && colour_channel(0.2f, 10) == 205);
    EXPECT(with_norm(-32767, 2.5f) == -2.5f);

    float samples[] = {0.25f, -1.0f, 1.5f};
    int16_t pcm[3];
    EXPECT(to_pcm(pcm, samples, 3) == BL_OK && pcm[0] == 8192 && pcm[1] == -32767);
    EXPECT(from_pcm(samples, pcm, 3) == BL_OK && samples[2] == 1);

    int8_t q[3] = {0};
    float step;
    EXPECT(quantize_int8(q, &step, (const float[]){0.5f, -2.0f, 0.125f}, 3) == BL_OK);
    EXPECT(q[0] == 32 && q[1] == -127 && q[2] == 8);

    uint8_t bytes[4];
    EXPECT(quantize_linear(bytes, (const float[]){-1, 0, 1.25f, 1000}, 4, 0.5f, 5) == BL_OK);
    EXPECT(memcmp(bytes, "\x03\x05\x07\xff", 4) == 0);
    EXPECT(to_int4(bytes, (const float[]){0.75f, -0.5f, 1.25f}, 3, 4) == BL_OK);
    EXPECT(bytes[0] == 0xE3 && bytes[1] == 0x05);
    return 0;
}
