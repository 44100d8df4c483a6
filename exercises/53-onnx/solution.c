// Each bug was a step that is harmless in exact arithmetic, or in another format.
//
// The range stopped at -127, as a normalised copy does; ONNX uses -128 too. The clamp came after
// the rounding, which means nothing for a huge value or NaN. The zero point was added before the
// rounding, and an odd one sends each tie the other way. And 1 / scale is rounded, so multiplying
// by it can miss the quotient by a bit, which matters next to a tie.
//
// To clamp first and still add the zero point last, move the limits by the zero point.

#include "given.h"

int8_t quantize(float x, float scale, int zero_point) {
    const float low = (float)(-128 - zero_point);
    const float high = (float)(127 - zero_point);
    float scaled = bl_div_f32(x, scale);
    scaled = scaled == scaled ? scaled : 0;
    scaled = scaled < low ? low : scaled > high ? high : scaled;
    return (int8_t)(bl_round_f32(scaled) + zero_point);
}
