// The sample before yours is already in a register, one lane below. A shuffle up by 1 reads it.
//
// A frame's first lane needs nothing from its neighbour, but it must still make the call: the
// second lane reads it, and only a lane that takes part can be read. So shuffle first, with every
// lane, and choose afterward. That order is a habit worth keeping.

#include "given.h"

#include <bitlane/kernel.h>

enum { FRAME = PARAM_FRAME };

__global__ void delta_kernel(int32_t *deltas, const int32_t *samples) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const int32_t mine = samples[i];
    const int32_t before = __shfl_up_sync(BL_ALL_LANES, mine, 1, FRAME);
    deltas[i] = i % FRAME == 0 ? mine : mine - before;
}

bl_status delta_encode(int32_t *deltas, const int32_t *samples, unsigned warps) {
    return BL_LAUNCH(delta_kernel, warps, BL_WARP_SIZE, NULL, deltas, samples);
}
