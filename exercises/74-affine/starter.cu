// Multiply by Q4_1 weights, four at a time
//
// Q4_0 wastes codes on a block whose weights are all on one side of zero. ggml's Q4_1 stores the
// block's least weight too, and counts up from there. Write the kernel for y = matrix * x.
//
// The matrix has `rows` rows of `columns` blocks, row after row, and x has `columns` blocks. Each
// row has one warp. The order of the float sums is up to you.
//
// Keep the inner work in integers: __dp4a(a, b, sum) adds to `sum` the four products of the bytes
// of a and b. The bytes are signed if the arguments are ints.
//
// Budget for a row of 32 blocks: 15 load instructions, 6 shuffles, and no atomics or shared memory.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void multiply_kernel(float *y, const q4_1 *matrix, const x_block *x, unsigned columns) {
    // TODO
}

bl_status multiply(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                   unsigned columns) {
    return BL_LAUNCH(multiply_kernel, rows, BL_WARP_SIZE, NULL, y, matrix, x, columns);
}
