// Mend a quantiser that fails its standard
//
// ONNX, a format for neural networks, defines QuantizeLinear for int8 like this:
//
//     saturate(round(x / scale) + zero_point)
//
// The division is in floats, ties go to even, and the range is -128 to 127. We add that NaN gives
// the zero point. x is any float, scale is positive, and zero_point lies in the range.
//
// This version is right for almost every input. Its four bugs are each of a kind that real
// libraries have shipped. Mend them, with chapter 4's functions but not this chapter's.

#include "given.h"

int8_t quantize(float x, float scale, int zero_point) {
    const float scaled = bl_mul_f32(x, 1 / scale);
    const int32_t q = bl_round_f32(bl_add_f32(scaled, (float)zero_point));
    return (int8_t)(q < -127 ? -127 : q > 127 ? 127 : q);
}
