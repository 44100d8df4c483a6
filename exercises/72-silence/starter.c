// Mend a Q4_0 encoder
//
// encode_block() should turn 32 floats, none beyond +-100000, into the very bytes that ggml would:
//
//     step    = the first value of the largest magnitude, divided by -8; it is stored as an f16
//     inverse = 1 / step, or 0 if that is not finite
//     nibble  = x * inverse + 8.5, truncated, and at most 15
//
// Its author tested it against a decoder of their own, on random weights, and saw little error.
// It has three bugs. Mend them, without the library's block functions.

#include "given.h"

#include <math.h>

static unsigned nibble(float x, float inverse) {
    return (unsigned)bl_add_f32(bl_mul_f32(x, inverse), 8.5F);
}

void encode_block(bl_q4_0 *block, const float *x) {
    float extreme = 0;
    for (int j = 0; j < 32; j++)
        if (fabsf(x[j]) > fabsf(extreme))
            extreme = x[j];
    const float step = extreme / -8;
    const float inverse = 1 / step;

    const uint16_t half = bl_f16_from_f32(step);
    memcpy(block->scale, &half, sizeof half);
    for (int j = 0; j < 16; j++)
        block->q[j] = (uint8_t)(nibble(x[2 * j], inverse) | nibble(x[2 * j + 1], inverse) << 4);
}
