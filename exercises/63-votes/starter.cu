// Mend a sum that reads lanes that are not there
//
// One block of n threads, from 1 to 1024, adds up n counts of votes. Warp w should write the sum of
// its own threads' counts to totals[w]. So 37 threads that hold 1 to 37 give 528 and 175.
//
// The kernel is right whenever n is a multiple of 32. Make it right for every n. Keep the fold and
// the launch as they are: the library's bl_warp_... functions and shared memory are forbidden.
//
// Budget: one load and five shuffles for each warp.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void count_kernel(uint32_t *totals, const uint32_t *votes) {
    const unsigned warp = threadIdx.x / 32;
    const unsigned lane = threadIdx.x % 32;
    uint32_t sum = votes[threadIdx.x];
    for (unsigned delta = 16; delta > 0; delta /= 2)
        sum += __shfl_down_sync(BL_ALL_LANES, sum, delta);
    if (lane == 0)
        totals[warp] = sum;
}

bl_status count_votes(uint32_t *totals, const uint32_t *votes, unsigned n) {
    return BL_LAUNCH(count_kernel, 1, n, NULL, totals, votes);
}
