// The last warp may have fewer than 32 lanes, and reading a lane that is not there gives junk. A
// GPU often makes that junk zero, which is why this bug survives testing.
//
// The read itself does no harm, provided that we drop the result. So every lane still shuffles in
// every round, as the lanes that read it need it to, and adds only what came from a real lane.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void count_kernel(uint32_t *totals, const uint32_t *votes) {
    const unsigned warp = threadIdx.x / 32;
    const unsigned lane = threadIdx.x % 32;
    const unsigned lanes = min(blockDim.x - 32 * warp, 32U);
    const unsigned mask = BL_ALL_LANES >> (32 - lanes);
    uint32_t sum = votes[threadIdx.x];
    for (unsigned delta = 16; delta > 0; delta /= 2) {
        const uint32_t above = __shfl_down_sync(mask, sum, delta);
        if (lane + delta < lanes)
            sum += above;
    }
    if (lane == 0)
        totals[warp] = sum;
}

bl_status count_votes(uint32_t *totals, const uint32_t *votes, unsigned n) {
    return BL_LAUNCH(count_kernel, 1, n, NULL, totals, votes);
}
