// With the sign cleared, floats are in the same order as their bits, so an integer maximum finds
// the peak. The first barrier keeps any thread from offering a value before the word is cleared,
// and the second from reading it before all have offered. Every thread must reach both, so those
// with no columns skip the work and do not return.
//
// Each thread's four floats wait in registers meanwhile, and the row is read only once. A row of
// zeros needs no special case: 0 / 0 is NaN, which the conversion turns into 0.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void quantize_kernel(int8_t *q, float *peaks, const float *x, size_t cols) {
    __shared__ uint32_t peak_bits;
    const size_t first = blockIdx.x * cols + 4 * threadIdx.x;
    const bool has_columns = 4 * threadIdx.x < cols;
    if (threadIdx.x == 0)
        peak_bits = 0;
    __syncthreads();

    float mine[4] = {0};
    if (has_columns) {
        bl_vector_load(mine, x + first, sizeof mine);
        float greatest = 0;
        for (int j = 0; j < 4; j++)
            greatest = fmaxf(greatest, bl_abs_f32(mine[j]));
        atomicMax(&peak_bits, bl_f32_bits(greatest));
    }
    __syncthreads();

    const float peak = bl_f32_from_bits(peak_bits);
    if (threadIdx.x == 0)
        peaks[blockIdx.x] = peak;
    if (has_columns) {
        int8_t codes[4];
        for (int j = 0; j < 4; j++)
            codes[j] = (int8_t)bl_normalized_from_f32(bl_div_f32(mine[j], peak), bl_int_range(8));
        bl_vector_store(q + first, codes, sizeof codes);
    }
}

bl_status quantize_rows(int8_t *q, float *peaks, const float *x, size_t rows, size_t cols) {
    return BL_LAUNCH(quantize_kernel, (unsigned)rows, 64, NULL, q, peaks, x, cols);
}
