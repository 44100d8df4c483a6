// Turn sixteen 2-bit weights into f16, with no shift
//
// A word holds sixteen codes of two bits, with code 0 at its low end. A weight is its code less
// PARAM_ZERO. Fill pairs[k] with weight k in its low half and weight k + 8 in its high half, each
// as an exact f16.
//
// You have fma_f16x2() for the arithmetic. These f16s may be of use:
//
//     1/64  0x2400      1   0x3C00      64    0x5400
//     1/16  0x2C00      4   0x4400      256   0x5C00
//     1/4   0x3400      16  0x4C00      1024  0x6400
//
// Budget: 20 operators, of which none shifts, multiplies or divides. No loops, branches or floats,
// and none of the library's conversions. bl_permute_bytes() and bl_select_bits() are free. So are
// constants, even from a macro that shifts, but not from a function of your own.

#include "given.h"

enum { ZERO = PARAM_ZERO };

void to_halves(uint32_t pairs[8], uint32_t word) {
    // TODO
}
