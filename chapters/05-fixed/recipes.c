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

int main(void) {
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
