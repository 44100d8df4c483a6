// A float's bits, read as an integer, rise with its magnitude. So we can round them as an integer.
// When the mantissa overflows, the carry raises the exponent, which is just what should happen, all
// the way up to infinity.
//
// Adding a little under half a step carries everything above a tie. Adding the last kept bit as
// well carries a tie too, but only from an odd value. NaN alone needs a test: rounding could clear
// its payload and leave infinity, or carry into the sign.

#include "given.h"

enum { DROPPED = 23 - PARAM_KEPT };

float shorten(float x) {
    const uint32_t bits = bl_f32_bits(x);
    if ((bits & 0x7FFFFFFF) > 0x7F800000)
        return bl_f32_from_bits(0x7FFFFFFF);
    const uint32_t under_half = (1U << (DROPPED - 1)) - 1;
    const uint32_t is_odd = bits >> DROPPED & 1;
    return bl_f32_from_bits((bits + under_half + is_odd) >> DROPPED << DROPPED);
}
