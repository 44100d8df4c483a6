// With only 256 codes, e4m3 cannot spend a whole exponent on infinity and NaN as f16 does. Its top
// exponent holds seven more numbers, from 256 to 448. So overflow is a matter of the code, not of
// the exponent, and it is judged after rounding: 460 is above 448, but 448 is still its nearest.
//
// At the other end, the least normal exponent is 1 - 7. An exponent field of 0 does not mean 2^-7
// with a hidden 1, so everything under 2^-6 is a count of steps of 2^-9.

#include "given.h"

uint8_t to_e4m3(float x, bool saturate) {
    const uint32_t sign = bl_f32_bits(x) >> 24 & 0x80;
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    if (magnitude > 0x7F800000)
        return 0x7F;
    if (bl_abs_f32(x) < 0x1p-6F)
        return (uint8_t)(sign | (uint32_t)bl_round_f32(bl_abs_f32(x) * 0x1p9F));
    const uint32_t code = bl_shift_to_even(magnitude - ((127 - 7) << 23), 20);
    if (code > 0x7E)
        return (uint8_t)(sign | (saturate ? 0x7E : 0x7F));
    return (uint8_t)(sign | code);
}
