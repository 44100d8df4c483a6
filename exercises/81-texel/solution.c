// A normal value is a float already, but for the widths. Its mantissa goes to the top of a float's,
// and its exponent changes bias from 15 to 127.
//
// The two end exponents mean something else. The highest must become a float's highest, not
// 31 - 15 + 127. The lowest has no hidden 1, and shares the step of exponent 1, so that there is no
// gap between them: it is simply a count of that step.

#include "given.h"

enum { MANTISSA = PARAM_MANTISSA };

float decode_channel(uint32_t code) {
    const uint32_t exponent = code >> MANTISSA;
    const uint32_t mantissa = code & ((1U << MANTISSA) - 1);
    if (exponent == 0)
        return (float)mantissa * 0x1p-14F / (1 << MANTISSA);
    const uint32_t field = exponent == 31 ? 255 : exponent - 15 + 127;
    return bl_f32_from_bits(field << 23 | mantissa << (23 - MANTISSA));
}
