// Byte j holds elements j and j + 16, so that one mask or one shift of a word gives four
// neighbours. A round trip through your own decoder cannot catch a wrong order. Only another's
// bytes can.
//
// The range is lopsided: the extreme value becomes -8, so its opposite becomes +8, which is nibble
// 16 and spills into the next one.
//
// A block of zeros has a step of zero, and 0 times infinity is NaN. Testing the step against zero
// is not enough, since a step under 2^-128 has no finite reciprocal either. So test the reciprocal.

#include "given.h"

#include <math.h>

static unsigned nibble(float x, float inverse) {
    const unsigned q = (unsigned)bl_add_f32(bl_mul_f32(x, inverse), 8.5F);
    return q < 15 ? q : 15;
}

void encode_block(bl_q4_0 *block, const float *x) {
    float extreme = 0;
    for (int j = 0; j < 32; j++)
        if (fabsf(x[j]) > fabsf(extreme))
            extreme = x[j];
    const float step = extreme / -8;
    const float inverse = isfinite(1 / step) ? 1 / step : 0;

    const uint16_t half = bl_f16_from_f32(step);
    memcpy(block->scale, &half, sizeof half);
    for (int j = 0; j < 16; j++)
        block->q[j] = (uint8_t)(nibble(x[j], inverse) | nibble(x[j + 16], inverse) << 4);
}
