// Mend an e4m3 encoder
//
// e4m3 has a sign, 4 exponent bits with a bias of 7, and 3 mantissa bits. It has subnormals but no
// infinity: 0x7E is 448, the largest value, and only 0x7F and 0xFF are NaN.
//
// to_e4m3() should round x to the nearest value, ties to even, as if the codes went on for ever.
// If that is beyond 448, the result is 448 when `saturate` is true and NaN when it is not, with the
// sign of x. A NaN always gives 0x7F.
//
// Its author adapted it from an f16 encoder, and tested it between 0.1 and 100. It has a bug at
// each end of the range. Mend them, without the library's narrow floats.

#include "given.h"

uint8_t to_e4m3(float x, bool saturate) {
    const uint32_t sign = bl_f32_bits(x) >> 24 & 0x80;
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    if (magnitude > 0x7F800000)
        return 0x7F;
    if (bl_abs_f32(x) < 0x1p-7F)
        return (uint8_t)(sign | (uint32_t)bl_round_f32(bl_abs_f32(x) * 0x1p9F));
    const uint32_t code = bl_shift_to_even(magnitude - ((127 - 7) << 23), 20);
    if (code >> 3 >= 15)
        return (uint8_t)(sign | (saturate ? 0x77 : 0x7F));
    return (uint8_t)(sign | code);
}
