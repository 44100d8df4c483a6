// Scan sixteen rows with no shuffle
//
// A robot logs how far each of its 16 joints has turned in each millisecond, as a signed byte.
// Joint j's n steps start at steps[j * n], and n is a multiple of 32. Write its position after each
// step to positions[j * n + i]: the sum of its steps from 0 to i. So 3, -1, 4 give 3, 2, 6.
//
// Chapter 6 would scan each row with shuffles. But a running sum is also a product, with a matrix
// of ones and zeros. Use bl_mma_i8(), in one warp, and make that matrix in registers.
//
// Budget for each 32 steps of all the joints: 5 mma, 4 load instructions, and no shuffles or
// shared memory.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void integrate_kernel(int32_t *positions, const int8_t *steps, unsigned n) {
    // TODO
}

bl_status integrate(int32_t *positions, const int8_t *steps, unsigned n) {
    return BL_LAUNCH(integrate_kernel, 1, BL_WARP_SIZE, NULL, positions, steps, n);
}
