// A scan tells each lane where its file ends, counted from the start of its warp. Taking off the
// file's own length gives where it starts.
//
// A warp's last lane holds that warp's total, and leaves it in shared memory. After the barrier,
// each thread adds the totals of the warps before its own. There are at most 31, so a loop will do;
// a library would scan them too. The same two levels scan a whole grid, with blocks for warps.

#include "given.h"

#include <bitlane/kernel.h>

enum { PAGE = PARAM_PAGE };

BL_DEVICE uint64_t add(uint64_t earlier, uint64_t later) {
    return earlier + later;
}

__global__ void place_kernel(uint64_t *offsets, const uint32_t *sizes) {
    __shared__ uint64_t warp_totals[32];
    const unsigned warp = threadIdx.x / BL_WARP_SIZE;
    const int lanes = bl_warp_lanes(threadIdx.x, blockDim.x);

    const uint64_t length = ((uint64_t)sizes[threadIdx.x] + PAGE - 1) / PAGE * PAGE;
    const uint64_t end = bl_warp_scan(length, add, lanes);
    if (bl_lane() == lanes - 1)
        warp_totals[warp] = end;
    __syncthreads();

    uint64_t offset = end - length;
    for (unsigned earlier = 0; earlier < warp; earlier++)
        offset += warp_totals[earlier];
    offsets[threadIdx.x] = offset;
}

bl_status place_files(uint64_t *offsets, const uint32_t *sizes, unsigned n) {
    return BL_LAUNCH(place_kernel, 1, n, NULL, offsets, sizes);
}
