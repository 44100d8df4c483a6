// Place files in an archive with a scan
//
// An archive holds n files, from 1 to 1024, one after another. Each is padded to a multiple of
// PARAM_PAGE bytes. Write the kernel that finds where each file starts:
//
//     offsets[0] = 0
//     offsets[i] = offsets[i - 1] + sizes[i - 1] rounded up to a multiple of PARAM_PAGE
//
// A size may be any uint32_t, so offsets need 64 bits. One block of exactly n threads does the job.
// bl_warp_scan() will take you as far as the edge of a warp; getting across is up to you. Its
// last argument is the lanes in this warp: bl_warp_lanes(threadIdx.x, blockDim.x).
//
// Budget: one load for each warp, one __syncthreads(), and no atomics. Shared memory is for passing
// totals between warps: within a warp, use shuffles.

#include "given.h"

#include <bitlane/kernel.h>

enum { PAGE = PARAM_PAGE };

__global__ void place_kernel(uint64_t *offsets, const uint32_t *sizes) {
    // TODO
}

bl_status place_files(uint64_t *offsets, const uint32_t *sizes, unsigned n) {
    return BL_LAUNCH(place_kernel, 1, n, NULL, offsets, sizes);
}
