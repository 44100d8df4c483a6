// `fine` is the step with PARAM_BITS bits of fraction. Adding as many random bits carries into the
// whole part just as often as that fraction says, and the shift then drops what is left of it.
//
// In two's complement the fraction of a negative number counts upward too: -0.25 is -1 and three
// quarters. So one rule is fair to both signs, provided that it rounds down, as >> does. Division
// rounds toward zero, and small negative steps would then never count.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void nudge_kernel(int16_t *weights, const float *steps, const uint32_t *noise,
                             size_t n) {
    enum { BITS = PARAM_BITS, ONE = 1 << BITS };
    const size_t t = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * t >= n)
        return;
    int16_t mine[4];
    float step[4];
    bl_vector_load(mine, weights + 4 * t, sizeof mine);
    bl_vector_load(step, steps + 4 * t, sizeof step);
    const uint32_t fields = noise[t];
    for (int j = 0; j < 4; j++) {
        const int32_t fine = bl_round_f32(bl_mul_f32(step[j], ONE));
        const int32_t random = (int32_t)(fields >> j * BITS & (ONE - 1));
        mine[j] = (int16_t)(mine[j] + ((fine + random) >> BITS));
    }
    bl_vector_store(weights + 4 * t, mine, sizeof mine);
}

bl_status nudge(int16_t *weights, const float *steps, const uint32_t *noise, size_t n) {
    return BL_LAUNCH(nudge_kernel, (unsigned)((n + 255) / 256), 64, NULL, weights, steps, noise, n);
}
