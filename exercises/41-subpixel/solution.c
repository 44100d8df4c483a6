// The adder rounds to the last bit of the sum, and the magic number decides what that bit is worth.
// At 1.5 * 2^23 it is worth 1, and each halving of the magic number halves it. So at
// 1.5 * 2^PARAM_POWER it is worth 1 / PARAM_STEPS, and neighbouring floats are one step apart.
//
// The bits still count the floats from the magic number, so the scaling comes free.

#include "given.h"

int32_t to_subpixels(float x) {
    const float magic = PARAM_MAGIC;
    return (int32_t)(bl_f32_bits(x + magic) - bl_f32_bits(magic));
}
