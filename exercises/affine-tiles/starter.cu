// Multiply Q4_1 weights by eight vectors
//
// ggml's Q4_1 gives each block of 32 weights a step and a least weight, and counts up from there.
// Exercise 7.4 multiplied such a matrix by one vector. Do eight at once with bl_mma_i8(), straight
// from the blocks as they lie.
//
// The matrix has `rows` rows, a multiple of 16, of `columns` blocks each. The vectors lie one after
// another, and have `columns` blocks too. The result for row r and vector v is y[v * rows + r].
// Each warp takes 16 rows. The order of the float sums is up to you. Unlike the chapter's blocks,
// these are aligned to 4 bytes.
//
// Budget for a block of each of a warp's rows: 2 mma, 10 load instructions, and no shuffles or
// shared memory.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void multiply_kernel(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                                unsigned columns) {
    // TODO
}

bl_status multiply(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                   unsigned columns) {
    return BL_LAUNCH(multiply_kernel, rows / 16, BL_WARP_SIZE, NULL, y, matrix, x, rows, columns);
}
