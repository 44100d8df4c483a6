// Run a matrix-vector product on your own library
//
// This is the step that a language model repeats for every word: quantise a vector of floats to
// Q8_0, and multiply a Q4_0 matrix by it. Write both kernels.
//
// Here <bitlane/...> means YOUR headers: the six from the labs of chapters 1 to 6, and blocks.h
// from the last lab. Finish those first, and then build on them.
//
// quantize_kernel has a warp for each block, and a lane for each value. It must give the same bytes
// as bl_q8_0_encode(). Budget: one load instruction for each block.
//
// matvec_kernel has a warp for each row of `columns` blocks. The order of its sums is up to you.
// Blocks lie at even addresses. Budget for a row of 32 blocks: 26 load instructions and 6 shuffles.
//
// Neither may use atomics or shared memory.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void quantize_kernel(bl_q8_0 *blocks, const float *x) {
    // TODO
}

__global__ void matvec_kernel(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, unsigned columns) {
    // TODO
}

bl_status quantize(bl_q8_0 *blocks, const float *x, unsigned columns) {
    return BL_LAUNCH(quantize_kernel, columns, BL_WARP_SIZE, NULL, blocks, x);
}

bl_status matvec(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, unsigned rows,
                 unsigned columns) {
    return BL_LAUNCH(matvec_kernel, rows, BL_WARP_SIZE, NULL, y, matrix, x, columns);
}
