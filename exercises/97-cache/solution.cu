// Eight values a thread are one load of two words, and one store of a word, so no two threads share
// a byte. Each thread finds the largest of its own eight before it talks to any other, which leaves
// two shuffles for the group. Those serve all eight groups of the warp at once, and every lane
// learns its group's answer, so there is no broadcast.
//
// A lane past the last group loads and stores nothing, but stays for the shuffles.

#include "given.h"

#include <bitlane/kernel.h>

enum { GROUP = 32, EACH = 8, LANES = GROUP / EACH };

__device__ float larger(float a, float b) {
    return fmaxf(a, b);
}

__global__ void shrink_kernel(uint8_t *fp4, float *scales, const uint8_t *fp8, size_t groups) {
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t group = thread / LANES;
    uint16_t pairs[EACH / 2] = {0};
    if (group < groups)
        bl_vector_load(pairs, fp8 + EACH * thread, sizeof pairs);

    float x[EACH];
    for (int k = 0; k < EACH / 2; k++)
        bl_narrow_decode_pair(x + 2 * k, pairs[k], bl_narrow_format(BL_E4M3));
    float mine = 0;
    for (int i = 0; i < EACH; i++)
        mine = fmaxf(mine, fabsf(x[i]));
    const float scale = bl_group_reduce(BL_ALL_LANES, mine, larger, LANES) / 6;
    if (group >= groups)
        return;

    const float gain = scale > 0 ? 1 / scale : 0;
    uint32_t word = 0;
    for (int k = 0; k < EACH / 2; k++) {
        const float low = x[2 * k] * gain, high = x[2 * k + 1] * gain;
        word |= bl_narrow_encode_pair(low, high, bl_narrow_format(BL_E2M1)) << 8 * k;
    }
    bl_vector_store(fp4 + sizeof word * thread, &word, sizeof word);
    if (thread % LANES == 0)
        scales[group] = scale;
}

bl_status shrink(uint8_t *fp4, float *scales, const uint8_t *fp8, size_t groups) {
    const unsigned warps = (unsigned)((groups * LANES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(shrink_kernel, warps, BL_WARP_SIZE, NULL, fp4, scales, fp8, groups);
}
