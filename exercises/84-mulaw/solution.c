// Converting v to a float does all the work: the exponent field says where the top bit was, and the
// mantissa starts with the bits after it. The two lie side by side, just as in the byte. So one
// shift cuts out both, and one subtraction changes the bias from 127 to -7.
//
// The offset does the job of subnormals. It lifts every magnitude to where it has a hidden 1, so
// there is no special case. The magnitude is taken in an int, since 32768 does not fit an int16_t.

#include "given.h"

enum { OFFSET = 132, LIMIT = 32635, DROPPED = 23 - 4, REBIAS = (127 + 7) << 4 };

uint8_t mulaw_encode(int16_t sample) {
    const int magnitude = sample < 0 ? -sample : sample;
    const int v = (magnitude < LIMIT ? magnitude : LIMIT) + OFFSET;
    const uint32_t code = (bl_f32_bits((float)v) >> DROPPED) - REBIAS;
    return (uint8_t) ~(sample < 0 ? code | 0x80 : code);
}

int16_t mulaw_decode(uint8_t byte) {
    const uint32_t code = byte ^ 0xFFU;
    const uint32_t half_step = 1U << (DROPPED - 1);
    const int v = (int)bl_f32_from_bits(((code & 0x7F) + REBIAS) << DROPPED | half_step);
    return (int16_t)(code & 0x80 ? OFFSET - v : v - OFFSET);
}
