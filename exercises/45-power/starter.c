// Raise 2 to a power
//
// Every softmax in a neural network needs exponentials, and this is how fast libraries get them.
// Split x into the nearest integer n (ties to even) and the rest, f = x - n. A short polynomial,
// curve(), is good enough for so small an f. Return exactly
//
//     curve(f) * 2^n                   for x from -125 to 125
//
// Budget: at most 7 operators. No loops or branches, and no function that rounds,
// converts or raises to a power. You may use BL_MAGIC_F32, bl_add_f32() and chapter 2.

#include "given.h"

float fast_exp2(float x) {
    // TODO
    return 0;
}
