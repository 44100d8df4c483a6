// A point is a box with no size, and the box around two boxes is an associative operation. So this
// is a reduction like any other, of a struct. bl_warp_reduce() lyses it for us.
//
// The two library calls treat a short leaf differently. bl_warp_load() needs all 32 lanes, since a
// lane with no point of its own still fetches words for others. The reduction must have only the
// lanes with points, for the rest hold zeros, which would stretch the box to the origin. So those
// lanes leave between the two calls.

#include "given.h"

#include <bitlane/kernel.h>

BL_DEVICE box enclose(box a, box b) {
    BL_UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        a.low.at[axis] = fminf(a.low.at[axis], b.low.at[axis]);
        a.high.at[axis] = fmaxf(a.high.at[axis], b.high.at[axis]);
    }
    return a;
}

__global__ void bound_kernel(box *boxes, const point *points, size_t n) {
    const size_t first = (size_t)blockIdx.x * BL_WARP_SIZE;
    const int count = n - first < BL_WARP_SIZE ? (int)(n - first) : BL_WARP_SIZE;
    const point mine = bl_warp_load(points + first, count);
    if (bl_lane() >= count)
        return;
    const box around_mine = {mine, mine};
    const box around_all = bl_warp_reduce(around_mine, enclose, count);
    if (bl_lane() == 0)
        boxes[blockIdx.x] = around_all;
}

bl_status bound_points(box *boxes, const point *points, size_t n) {
    const unsigned leaves = (unsigned)((n + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(bound_kernel, leaves, BL_WARP_SIZE, NULL, boxes, points, n);
}
