// A lane with no row of its own still holds a part of B, and one with no vector a part of A. So no
// lane may leave, and all must go round the loop equally often. Only loads and stores are guarded.
//
// Past the last column, both A and B must be zero. Zeros on one side look like enough, but the
// other side would then hold the start of the next row, and infinity times zero is NaN.

#include "given.h"

#include <bitlane/kernel.h>

// The elements at `col` and `col + 1` of a row, or zeros if the array has none there.
BL_DEVICE uint32_t pair_at(const uint16_t *array, unsigned row, unsigned col, unsigned rows,
                           unsigned cols) {
    uint32_t pair = 0;
    if (row < rows && col < cols)
        bl_vector_load(&pair, &array[(size_t)row * cols + col], sizeof pair);
    return pair;
}

__global__ void multiply_kernel(float *y, const uint16_t *matrix, const uint16_t *x, unsigned rows,
                                unsigned cols, unsigned batch) {
    const unsigned group = threadIdx.x / 4, t = threadIdx.x % 4;
    const unsigned top = blockIdx.x * 16 + group;
    float sums[4] = {0};
    for (unsigned left = 0; left < cols; left += 16) {
        const unsigned col = left + 2 * t;
        uint32_t a[4], b[2];
        for (unsigned i = 0; i < 4; i++)
            a[i] = pair_at(matrix, top + i % 2 * 8, col + i / 2 * 8, rows, cols);
        for (unsigned i = 0; i < 2; i++)
            b[i] = pair_at(x, group, col + i * 8, batch, cols);
        bl_mma_f16(sums, a, b, sums);
    }
    for (unsigned i = 0; i < 4; i++) {
        const unsigned row = top + i / 2 * 8, vector = 2 * t + i % 2;
        if (row < rows && vector < batch)
            y[(size_t)vector * rows + row] = sums[i];
    }
}

bl_status multiply(float *y, const uint16_t *matrix, const uint16_t *x, unsigned rows,
                   unsigned cols, unsigned batch) {
    return BL_LAUNCH(multiply_kernel, (rows + 15) / 16, BL_WARP_SIZE, NULL, y, matrix, x, rows,
                     cols, batch);
}
