#include "launchers.h"

#include "10-mma/kernels.h"
#include "on_device.h"

static __global__ void both_ways_kernel(both_ways *results, const uint32_t *operands) {
    __shared__ bl_vec128 rows[BL_WARP_SIZE];
    uint32_t words[OPERAND_WORDS];
    for (unsigned i = 0; i < OPERAND_WORDS; i++)
        words[i] = operands[threadIdx.x * OPERAND_WORDS + i];
    const uint32_t *const a = &words[0], *const b = &words[4];
    bl_vector_store(&rows[threadIdx.x], a, sizeof *rows);
    __syncwarp();

    both_ways own;
    int32_t integers[4];
    float floats[4];
    memcpy(integers, &words[6], sizeof integers);
    memcpy(floats, &words[6], sizeof floats);
    bl_mma_i8(own.integers[0], a, b, integers);
    bl_internal_mma_i8_by_shuffles(own.integers[1], a, b, integers);
    bl_mma_f16(own.floats[0], a, b, floats);
    bl_internal_mma_f16_by_shuffles(own.floats[1], a, b, floats);
    const bl_vec128 *const row = &rows[b[0] % BL_WARP_SIZE];
    bl_ldmatrix(own.straight[0], 4, row);
    bl_internal_ldmatrix_by_shuffles(own.straight[1], 4, row, false);
    bl_ldmatrix_transposed(own.transposed[0], 4, row);
    bl_internal_ldmatrix_by_shuffles(own.transposed[1], 4, row, true);
    results[threadIdx.x] = own;
}

const char *run_both_ways(both_ways *results, const void *operands) {
    uint32_t *const in =
        to_device((const uint32_t *)operands, sizeof(uint32_t) * BL_WARP_SIZE * OPERAND_WORDS);
    both_ways *const out = to_device(results, BL_WARP_SIZE * sizeof *results);
    const bl_status status = BL_LAUNCH(both_ways_kernel, 1, BL_WARP_SIZE, nullptr, out, in);
    from_device(results, out, BL_WARP_SIZE * sizeof *results);
    (void)cudaFree(in);
    return outcome(status);
}

bool is_simulated(void) {
#ifdef __CUDACC__
    return false;
#else
    return true;
#endif
}
