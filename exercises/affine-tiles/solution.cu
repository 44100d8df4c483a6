// A block's product is step * sum(nibble * q) + least * sum(q), times the vector's step. One mma
// gives the first sum for 16 rows and 8 vectors. A second, whose A is all ones, gives the other,
// and leaves it in the very lanes that need it.
//
// Word t of a block holds weights 4t to 4t + 3 in its low nibbles, and those 16 further on in its
// high ones. That is lane t's share of the row. Each block has its own scales, so the integer sums
// start from zero every time, and it is the floats that add up.

#include "given.h"

#include <bitlane/kernel.h>

BL_DEVICE uint32_t word_of(const void *bytes, unsigned index) {
    uint32_t word;
    bl_vector_load(&word, (const uint8_t *)bytes + 4 * index, sizeof word);
    return word;
}

__global__ void multiply_kernel(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                                unsigned columns) {
    const unsigned group = threadIdx.x / 4, t = threadIdx.x % 4;
    const size_t top = (size_t)blockIdx.x * 16 + group;
    const uint32_t ones[4] = {0x01010101, 0x01010101, 0x01010101, 0x01010101};
    float totals[4] = {0};
    for (unsigned column = 0; column < columns; column++) {
        uint32_t a[4], b[2];
        float steps[2], leasts[2], x_steps[2];
        for (unsigned i = 0; i < 2; i++) {
            const q4_1 *const weights = &matrix[(top + 8 * i) * columns + column];
            const uint32_t nibbles = word_of(weights->q, t);
            a[i] = nibbles & 0x0F0F0F0F;
            a[i + 2] = nibbles >> 4 & 0x0F0F0F0F;
            steps[i] = bl_f16_to_f32(weights->step);
            leasts[i] = bl_f16_to_f32(weights->least);
            b[i] = word_of(x[group * columns + column].q, t + 4 * i);
            x_steps[i] = x[(2 * t + i) * columns + column].step;
        }
        int32_t products[4] = {0}, sums[4] = {0};
        bl_mma_i8(products, a, b, products);
        bl_mma_i8(sums, ones, b, sums);
        for (unsigned i = 0; i < 4; i++)
            totals[i] += x_steps[i % 2] *
                         (steps[i / 2] * (float)products[i] + leasts[i / 2] * (float)sums[i]);
    }
    for (unsigned i = 0; i < 4; i++)
        y[(size_t)(2 * t + i % 2) * rows + top + i / 2 * 8] = totals[i];
}

bl_status multiply(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                   unsigned columns) {
    return BL_LAUNCH(multiply_kernel, rows / 16, BL_WARP_SIZE, NULL, y, matrix, x, rows, columns);
}
