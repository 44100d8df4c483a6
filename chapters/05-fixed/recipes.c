/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <example.h>
#include <math.h>

/* Recipe: Convert a float to int8 without overflow
 * Valid: every float. Ties go to even, overflow saturates, and NaN gives 0.
 * See: fixed-saturate */
static void saturate(void) {
    //! [saturate-int8]
    const int8_t q = (int8_t)bl_saturate_f32(3e9f, bl_int_range(8)); // 127
    //! [saturate-int8]
    EXPECT(q == 127);
}

/* Recipe: Convert audio samples from float to 16 bits, and back
 * Valid: every float. -1 and 1 become -32767 and 32767, and anything beyond them saturates.
 * See: fixed-normalized */
static void audio(void) {
    //! [audio-samples]
    float samples[] = {0.25f, -1.0f, 1.5f};
    int16_t pcm[3];
    bl_status status = bl_to_normalized(pcm, samples, 3, BL_I16); // 8192, -32767, 32767
    if (status == BL_OK)
        status = bl_from_normalized(samples, pcm, 3, BL_I16);
    //! [audio-samples]
    EXPECT(status == BL_OK && pcm[0] == 8192 && pcm[1] == -32767 && samples[2] == 1);
}

/* Recipe: Turn a colour from 0 to 1 into a byte, or into 10 bits
 * Valid: every float, and any width from 1 to 22 bits.
 * See: fixed-normalized */
static void colour(void) {
    //! [colour-channel]
    const int32_t byte = bl_normalized_from_f32(0.2f, bl_uint_range(8));  // 51
    const int32_t deep = bl_normalized_from_f32(0.2f, bl_uint_range(10)); // 205
    //! [colour-channel]
    EXPECT(byte == 51 && deep == 205);
}

/* Recipe: Quantise an array to int8, with the scale taken from its largest magnitude
 * Valid: finite values. Keep `step`: an element is then `q[i] * step`.
 * See: fixed-gain */
static void by_largest(void) {
    const float x[] = {0.5f, -2.0f, 0.125f};
    const size_t n = 3;
    int8_t q[3] = {0};
    //! [quantize-absmax]
    float largest = 0;
    bl_status status = bl_absmax_f32(&largest, x, n);
    const float step = fmaxf(largest / 127, 1e-30f); // All zeros must not give an infinite gain.
    if (status == BL_OK)
        status = bl_to_fixed(q, x, n, BL_I8, 1 / step);
    //! [quantize-absmax]
    EXPECT(status == BL_OK && q[0] == 32 && q[1] == -127 && q[2] == 8);
}

/* Recipe: Match ONNX's QuantizeLinear bit for bit
 * Valid: a finite scale other than 0, and a zero point within the format's range.
 * See: fixed-linear */
static void onnx(void) {
    //! [quantize-linear]
    const float x[] = {-1.0f, 0.0f, 1.25f, 1000.0f};
    uint8_t q[4];
    const bl_status status = bl_quantize_linear(q, x, 4, BL_U8, 0.5f, 5); // 3, 5, 7, 255
    //! [quantize-linear]
    EXPECT(status == BL_OK && memcmp(q, "\x03\x05\x07\xff", 4) == 0);
}

/* Recipe: Scale floats straight into packed 4-bit integers
 * Valid: every float, any length and any finite gain. bl_encoded_size() gives the bytes.
 * See: fixed-library */
static void int4(void) {
    //! [floats-to-int4]
    const float x[] = {0.75f, -0.5f, 1.25f};
    uint8_t packed[2];
    const bl_status status = bl_to_fixed(packed, x, 3, BL_I4, 4); // e3 05: 3, -2, 5
    //! [floats-to-int4]
    EXPECT(status == BL_OK && packed[0] == 0xE3 && packed[1] == 0x05);
}

/* Recipe: Read a normalised 16-bit value and apply its norm
 * Valid: every stored value and any factor. It is QUDA's `copy_and_scale`.
 * See: fixed-normalized */
static void with_norm(void) {
    //! [copy-and-scale]
    const int16_t stored = -32767;
    const float x = bl_normalized_scale_f32(stored, bl_int_range(16), 2.5f); // -2.5
    //! [copy-and-scale]
    EXPECT(x == -2.5f);
}

int main(void) {
    saturate();
    audio();
    colour();
    by_largest();
    onnx();
    int4();
    with_norm();
    return 0;
}
