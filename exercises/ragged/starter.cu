// Mend a product that fails at the edges
//
// This kernel multiplies a matrix of f16 by `batch` vectors of f16, from 1 to 8. A row and a vector
// each have `cols` elements, an even number. The result for row r and vector v is y[v * rows + r].
//
// It is right for whole tiles: 8 vectors, and multiples of 16 rows and columns. Its author guarded
// the edges as one would in any other kernel. Make it right for every shape.
//
// A model that has overflowed has infinities among its weights or in its vectors. Even then, the
// results must be those of a plain loop.
//
// Budget: one mma for each tile of 16 by 16 weights, whole or not, and no shared memory.

#include "given.h"

#include <bitlane/kernel.h>

// The elements at `col` and `col + 1` of a row.
BL_DEVICE uint32_t pair_at(const uint16_t *array, unsigned row, unsigned col, unsigned cols) {
    uint32_t pair;
    bl_vector_load(&pair, &array[(size_t)row * cols + col], sizeof pair);
    return pair;
}

__global__ void multiply_kernel(float *y, const uint16_t *matrix, const uint16_t *x, unsigned rows,
                                unsigned cols, unsigned batch) {
    const unsigned group = threadIdx.x / 4, t = threadIdx.x % 4;
    const unsigned top = blockIdx.x * 16 + group;
    if (top >= rows || group >= batch)
        return;
    float sums[4] = {0};
    for (unsigned col = 2 * t; col < cols; col += 16) {
        uint32_t a[4], b[2];
        for (unsigned i = 0; i < 4; i++)
            a[i] = pair_at(matrix, top + i % 2 * 8, col + i / 2 * 8, cols);
        for (unsigned i = 0; i < 2; i++)
            b[i] = pair_at(x, group, col + i * 8, cols);
        bl_mma_f16(sums, a, b, sums);
    }
    for (unsigned i = 0; i < 4; i++) {
        const unsigned row = top + i / 2 * 8, vector = 2 * t + i % 2;
        y[(size_t)vector * rows + row] = sums[i];
    }
}

bl_status multiply(float *y, const uint16_t *matrix, const uint16_t *x, unsigned rows,
                   unsigned cols, unsigned batch) {
    return BL_LAUNCH(multiply_kernel, (rows + 15) / 16, BL_WARP_SIZE, NULL, y, matrix, x, rows,
                     cols, batch);
}
