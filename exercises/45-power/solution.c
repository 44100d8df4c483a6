// One addition gives n in both the forms that we need. As a float, it is the sum less the magic
// number. As an integer, it lies in the low bits of the sum, in two's complement.
//
// Multiplying by 2^n is adding n to the exponent, which starts at bit 23. The shift that takes n
// there also pushes the magic number's own bits off the top, so there is nothing to subtract. For
// a negative n the unsigned sum wraps around, and the exponent goes down.

#include "given.h"

float fast_exp2(float x) {
    const float sum = bl_add_f32(x, BL_MAGIC_F32);
    const float n = bl_add_f32(sum, -BL_MAGIC_F32);
    const float y = curve(x - n);
    return bl_f32_from_bits(bl_f32_bits(y) + (bl_f32_bits(sum) << 23));
}
