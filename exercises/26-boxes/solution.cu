// Compare-and-swap does not care what a word means. So any function of a struct that fits in a word
// can be made atomic: fuse the word that we saw, change the struct, lyse it, and swap that in if
// the word is still the same. If it is not, atomicCAS() returns the new one, and we start again.
//
// Boxes only grow, so a point that lies inside the box that we saw is done, with no atomic at all.
// In a real image, that is nearly every point.

#include "given.h"

#include <bitlane/kernel.h>

static __device__ uint32_t grow(uint32_t word, point p) {
    box b;
    bl_fuse(&b, &word, sizeof b);
    b.left = p.x < b.left ? p.x : b.left;
    b.top = p.y < b.top ? p.y : b.top;
    b.right = p.x > b.right ? p.x : b.right;
    b.bottom = p.y > b.bottom ? p.y : b.bottom;
    bl_lyse(&word, &b, sizeof b);
    return word;
}

__global__ void boxes_kernel(uint32_t *boxes, const point *points, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const point p = points[i];
    uint32_t *const word = &boxes[p.object];
    uint32_t seen = *word;
    while (grow(seen, p) != seen) {
        const uint32_t found = atomicCAS(word, seen, grow(seen, p));
        if (found == seen)
            break;
        seen = found;
    }
}

bl_status find_boxes(uint32_t *boxes, const point *points, size_t n) {
    return BL_LAUNCH(boxes_kernel, (unsigned)((n + 63) / 64), 64, NULL, boxes, points, n);
}
