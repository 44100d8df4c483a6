// Scale, clamp, round, in that order. While the value is a float it cannot wrap around, and once it
// is clamped it lies where rounding is exact. The limits apply after scaling because 1.0 itself is
// too loud: there is no +32768.
//
// NaN fails every comparison, so it would slip through a clamp. It is the one float that differs
// from itself.

#include "given.h"

int16_t to_pcm(float sample) {
    float scaled = bl_mul_f32(sample, 32768);
    if (scaled != scaled)
        return 0;
    scaled = scaled > -32768 ? scaled : -32768;
    scaled = scaled < 32767 ? scaled : 32767;
    return (int16_t)bl_round_f32(scaled);
}
