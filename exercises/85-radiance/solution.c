// As in MXFP4, the scale comes from the exponent field of the largest value. If that value is under
// 2^(k + 1), it is under 2^BITS steps when e = k + 16. Scaling by a power of two is exact, so each
// channel is rounded only once.
//
// But rounding can carry the largest value up to exactly 2^BITS steps. A float would pass that
// carry to its exponent. Here the exponent is shared, so we raise it ourselves, before any channel
// is rounded for good. MXFP4 takes the other way out, and saturates.

#include "given.h"

enum { BITS = PARAM_BITS, MOST = (1 << BITS) - 1 };

static uint32_t steps(float channel, uint32_t e) {
    const float inverse = bl_f32_from_bits((127 + 15 + BITS - e) << 23);
    return (uint32_t)bl_round_away_f32(channel * inverse);
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

uint32_t pack_colour(float red, float green, float blue) {
    const float limit = MOST << (31 - 15 - BITS);
    red = bl_clamp_f32(red, 0, limit);
    green = bl_clamp_f32(green, 0, limit);
    blue = bl_clamp_f32(blue, 0, limit);

    const float brightest = larger(red, larger(green, blue));
    const int k = (int)(bl_f32_bits(brightest) >> 23 & 0xFF) - 127;
    uint32_t e = (uint32_t)(k < -16 ? 0 : k + 16);
    if (steps(brightest, e) > MOST)
        e++;
    return steps(red, e) | steps(green, e) << BITS | steps(blue, e) << 2 * BITS | e << 3 * BITS;
}
