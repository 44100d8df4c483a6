// Subtract your neighbour's sample
//
// Sound changes little from one sample to the next, so lossless codecs store the differences. They
// start afresh every PARAM_FRAME samples, so that a player can seek:
//
//     deltas[i] = samples[i]                     if i is a multiple of PARAM_FRAME
//     deltas[i] = samples[i] - samples[i - 1]    otherwise
//
// Write the kernel. Each block is one full warp, and each thread has one sample of 24 bits.
//
// Budget: one load and one shuffle for each warp, and no shared memory.

#include "given.h"

#include <bitlane/kernel.h>

enum { FRAME = PARAM_FRAME };

__global__ void delta_kernel(int32_t *deltas, const int32_t *samples) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const int32_t mine = samples[i];
    // TODO
    deltas[i] = mine;
}

bl_status delta_encode(int32_t *deltas, const int32_t *samples, unsigned warps) {
    return BL_LAUNCH(delta_kernel, warps, BL_WARP_SIZE, NULL, deltas, samples);
}
