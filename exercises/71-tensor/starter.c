// Round a float as a tensor core does
//
// Before it multiplies, a tensor core shortens each float: the sign and exponent stay, but only
// the top PARAM_KEPT of the 23 mantissa bits. (With 10 this is TF32, and with 7 it is bf16.)
//
// Return the float nearest to x whose other mantissa bits are all zero. On a tie, the last kept bit
// must be even. As in IEEE 754, the largest floats round up to infinity, and a zero keeps its sign.
// Every NaN becomes the NaN with the bits 0x7FFFFFFF.
//
// Work on the bits. The library's roundings are not allowed.

#include "given.h"

enum { DROPPED = 23 - PARAM_KEPT };

float shorten(float x) {
    const uint32_t bits = bl_f32_bits(x);
    // TODO
    return bl_f32_from_bits(bits);
}
