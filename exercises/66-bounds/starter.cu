// Bound a cloud of points, touching each sector once
//
// A search tree keeps its points in leaves of 32, and a bounding box for each leaf. A point has
// PARAM_AXES finite coordinates. Write the kernel that gives leaf b, which is points 32 * b
// onward, the smallest box that holds it: on each axis, the least and the greatest coordinate.
//
// There are n >= 1 points, so the last leaf may be short. Each leaf has a block of 32 threads. All
// of <bitlane/shuffle.h> is yours to use.
//
// Budget: each sector of the points is loaded once, and there is no shared memory. `points[i]`
// will not do that.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void bound_kernel(box *boxes, const point *points, size_t n) {
    // TODO
}

bl_status bound_points(box *boxes, const point *points, size_t n) {
    const unsigned leaves = (unsigned)((n + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(bound_kernel, leaves, BL_WARP_SIZE, NULL, boxes, points, n);
}
