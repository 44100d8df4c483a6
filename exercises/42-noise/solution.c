// Between two powers of two the floats are evenly spaced, and the mantissa counts them. From 2 to 4
// there are 2^23, so they lie 1 / 2^22 apart, and the one with mantissa k is 2 + k / 2^22. Taking 3
// away has nothing to round.
//
// This is bl_int_to_f32() with another magic number, and again the scaling comes free. Many random
// number generators make their floats this way.

#include "given.h"

float to_noise(uint32_t random) {
    return bl_f32_from_bits(bl_f32_bits(2.0f) | random >> 9) - 3.0f;
}
