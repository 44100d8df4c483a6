// The sum of (nibble * step + least) * q splits into step * sum(nibble * q) + least * sum(q). Both
// sums are of small integers, so floats come in only once a block. The second is a dot product
// too, with a word of ones. It is the same for every row, so ggml stores it with the vector.
//
// Here the odd layout pays. Masking word k of the weights leaves weights 4k to 4k + 3, a byte each,
// which is how word k of the vector lies. Shifting first gives the four that match word k + 4.

#include "given.h"

#include <bitlane/kernel.h>

BL_DEVICE float dot(const q4_1 *weights, const x_block *x) {
    uint32_t nibbles[4];
    uint32_t q[8];
    bl_load_words_by(nibbles, weights->q, sizeof nibbles, 4);
    bl_load_words_by(q, x->q, sizeof q, 4);
    int products = 0;
    int sum = 0;
    BL_UNROLL
    for (int k = 0; k < 8; k++) {
        const uint32_t four = nibbles[k % 4] >> k / 4 * 4 & 0x0F0F0F0F;
        products = __dp4a((int)four, (int)q[k], products);
        sum = __dp4a(0x01010101, (int)q[k], sum);
    }
    const float step = bl_f16_to_f32(weights->step);
    const float least = bl_f16_to_f32(weights->least);
    return x->step * (step * (float)products + least * (float)sum);
}

__global__ void multiply_kernel(float *y, const q4_1 *matrix, const x_block *x, unsigned columns) {
    const q4_1 *const row = matrix + (size_t)blockIdx.x * columns;
    float total = 0;
    for (unsigned column = threadIdx.x; column < columns; column += BL_WARP_SIZE)
        total += dot(&row[column], &x[column]);
    total = bl_warp_reduce(total, bl_add_f32, BL_WARP_SIZE);
    if (threadIdx.x == 0)
        y[blockIdx.x] = total;
}

bl_status multiply(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                   unsigned columns) {
    return BL_LAUNCH(multiply_kernel, rows, BL_WARP_SIZE, NULL, y, matrix, x, columns);
}
