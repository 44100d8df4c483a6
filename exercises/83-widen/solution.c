// A float has subnormals too, and they follow the same rule. So put the code's exponent at the
// bottom of a float's exponent field, with its mantissa right behind. Normal or subnormal, that
// float is the code's value read with a bias of 127. It is too small by 2^(127 - BIAS), and one
// exact multiplication mends that. The multiplier normalises, so that no branch has to.
//
// A kernel folds that factor into the block's scale, and pays nothing for it. But the trick needs
// subnormal floats to work. Fast math flushes them to zero, and some CPUs are slow on them, which
// is why the library's decoder does not use it.

#include "given.h"

enum { EXPONENT = PARAM_EXPONENT, MANTISSA = PARAM_MANTISSA, BIAS = PARAM_BIAS };

float widen(uint32_t code) {
    const int sign_position = EXPONENT + MANTISSA;
    const uint32_t sign = code >> sign_position;
    const uint32_t magnitude = code ^ sign << sign_position;
    const float tiny = bl_f32_from_bits(sign << 31 | magnitude << (23 - MANTISSA));
    return tiny * bl_f32_from_bits((254 - BIAS) << 23);
}
