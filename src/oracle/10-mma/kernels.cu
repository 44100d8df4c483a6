#include "kernels.h"

#include "on_device.h"

template <typename Sum, void (*MULTIPLY)(Sum *, const uint32_t *, const uint32_t *, const Sum *)>
static __global__ void multiply_kernel(uint32_t *results, const uint32_t *operands) {
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t words[OPERAND_WORDS];
    for (int i = 0; i < OPERAND_WORDS; i++)
        words[i] = operands[thread * OPERAND_WORDS + (size_t)i];
    Sum c[4], d[4];
    memcpy(c, &words[6], sizeof c);
    if (threadIdx.x < BL_WARP_SIZE) {
        MULTIPLY(d, &words[0], &words[4], c);
    } else {
        MULTIPLY(c, &words[0], &words[4], c);
        memcpy(d, c, sizeof d);
    }
    memcpy(words, d, sizeof d);
    for (int i = 0; i < RESULT_WORDS; i++)
        results[thread * RESULT_WORDS + (size_t)i] = words[i];
}

const char *multiply_tiles(uint32_t *results, const void *operands, unsigned warps, int bits) {
    const size_t size = sizeof(uint32_t) * warps * BL_WARP_SIZE;
    uint32_t *const in = to_device((const uint32_t *)operands, size * OPERAND_WORDS);
    uint32_t *const out = to_device(results, size * RESULT_WORDS);
    const auto kernel =
        bits == 8 ? multiply_kernel<int32_t, bl_mma_i8> : multiply_kernel<float, bl_mma_f16>;
    const bl_status status = BL_LAUNCH(kernel, warps / 2, 2 * BL_WARP_SIZE, nullptr, out, in);
    from_device(results, out, size * RESULT_WORDS);
    (void)cudaFree(in);
    return outcome(status);
}

template <int COUNT>
static __global__ void load_kernel(uint32_t *results, const bl_vec128 *rows, const int *picks,
                                   bool transposed) {
    __shared__ bl_vec128 tile[SHARED_ROWS];
    for (unsigned row = threadIdx.x; row < SHARED_ROWS; row += BL_WARP_SIZE)
        tile[row] = rows[row];
    __syncwarp();
    uint32_t words[RESULT_WORDS];
    bl_vector_load(words, &results[RESULT_WORDS * threadIdx.x], sizeof words);
    if (transposed)
        bl_ldmatrix_transposed(words, COUNT, &tile[picks[threadIdx.x]]);
    else
        bl_ldmatrix(words, COUNT, &tile[picks[threadIdx.x]]);
    bl_vector_store(&results[RESULT_WORDS * threadIdx.x], words, sizeof words);
}

const char *load_matrices(uint32_t *results, const void *rows, const int *picks, int count,
                          bool transposed) {
    const size_t size = sizeof(uint32_t) * BL_WARP_SIZE * RESULT_WORDS;
    bl_vec128 *const tile = (bl_vec128 *)to_device(rows, SHARED_ROWS * sizeof(bl_vec128));
    int *const picked = to_device(picks, BL_WARP_SIZE * sizeof *picks);
    uint32_t *const out = to_device(results, size);
    const auto kernel = count == 1 ? load_kernel<1> : count == 2 ? load_kernel<2> : load_kernel<4>;
    const bl_status status =
        BL_LAUNCH(kernel, 1, BL_WARP_SIZE, nullptr, out, tile, picked, transposed);
    from_device(results, out, size);
    (void)cudaFree(tile);
    (void)cudaFree(picked);
    return outcome(status);
}
