// Pack three colours under one exponent
//
// The texture format RGB9E5 is a block of three: small integers that share a power of two. Here,
// from bit 0 up, come red, green and blue with PARAM_BITS bits each, and then a 5-bit exponent e.
// A channel's integer q stands for q * step, where step = 2^(e - 15 - PARAM_BITS).
//
// Pack a colour as OpenGL does:
//
//     1. Clamp each channel between 0 and the largest value that the format has. NaN becomes 0.
//     2. A channel's q is channel / step, rounded to the nearest integer. Ties go up.
//     3. e is the least exponent, from 0 to 31, at which all three q fit their bits.
//
// Read e from the bits of a float: loops, logarithms and frexpf() are not allowed.

#include "given.h"

enum { BITS = PARAM_BITS };

uint32_t pack_colour(float red, float green, float blue) {
    // TODO
    return 0;
}
