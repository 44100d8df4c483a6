// Chapter 7: steps toward a fast Q8_0 encoder and a fast Q4_0 matrix-vector product.
#include "../stage.h"
#include "grid.h"
#include "steps.h"

//! [q8_0_1]
// The CPU's code, one block a thread. Neighbouring lanes read 128 bytes apart.
static __global__ void q8_0_1(bl_q8_0 *dst, const float *src, size_t blocks) {
    const size_t b = thread_number();
    if (b < blocks)
        bl_q8_0_encode(&dst[b], &src[b * BL_BLOCK]);
}
//! [q8_0_1]

//! [q8_0_2]
// One block a warp, one element a lane. The loads coalesce, but every lane works out the scale.
static __global__ void q8_0_2(bl_q8_0 *dst, const float *src, size_t blocks) {
    const size_t b = thread_number() / BL_WARP_SIZE;
    if (b >= blocks)
        return;
    const float x = src[thread_number()];
    const float extreme = bl_warp_reduce(bl_extreme(0.0f, x), bl_extreme, BL_WARP_SIZE);
    const bl_block_scale scale = bl_q8_0_scale(extreme);
    dst[b].q[bl_lane()] = (int8_t)bl_q8_0_quantize(x, scale.inverse);
    if (bl_lane() == 0)
        bl_vector_store(dst[b].scale, &scale.stored, sizeof scale.stored);
}
//! [q8_0_2]

//! [plain_dot]
// bl_q4_0_dot() as the CPU does it, without the shortcuts that it takes on a GPU.
BL_DEVICE float plain_dot(const bl_q4_0 *weights, const bl_q8_0 *x) {
    int32_t sum = 0;
    for (int j = 0; j < BL_BLOCK; j++)
        sum += (bl_block_nibble(weights->q, j) - 8) * x->q[j];
    return bl_fixed_to_f32(sum, bl_mul_f32(bl_block_step(weights->scale), bl_block_step(x->scale)));
}
//! [plain_dot]

//! [matvec_1]
// One row a thread. There are too few threads, and neighbouring lanes read a whole row apart.
static __global__ void matvec_1(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, size_t rows,
                                size_t row_blocks) {
    const size_t row = thread_number();
    if (row >= rows)
        return;
    float total = 0.0f;
    for (size_t b = 0; b < row_blocks; b++)
        total += plain_dot(&matrix[row * row_blocks + b], &x[b]);
    y[row] = total;
}
//! [matvec_1]

//! [matvec_2]
// One row a warp. The lanes read neighbouring blocks, though still a byte at a time.
static __global__ void matvec_2(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, size_t rows,
                                size_t row_blocks) {
    const size_t row = thread_number() / BL_WARP_SIZE;
    if (row >= rows)
        return;
    float total = 0.0f;
    for (size_t b = (size_t)bl_lane(); b < row_blocks; b += BL_WARP_SIZE)
        total += plain_dot(&matrix[row * row_blocks + b], &x[b]);
    total = bl_warp_reduce(total, bl_add_f32, BL_WARP_SIZE);
    if (bl_lane() == 0)
        y[row] = total;
}
//! [matvec_2]

//! [staged_dot]
// bl_q4_0_dot() for block b of each stage.
BL_DEVICE float staged_dot(const uint8_t *w_stage, const uint8_t *x_stage, unsigned b) {
    const unsigned w_at = b * (unsigned)sizeof(bl_q4_0);
    const unsigned x_at = b * (unsigned)sizeof(bl_q8_0);
    uint32_t w[4], x[8];
    stage_read<sizeof w>(w, w_stage, w_at + 2); // The integers follow two bytes of scale.
    stage_read<sizeof x>(x, x_stage, x_at + 2);

    int sum = 0, x_sum = 0;
    for (int k = 0; k < 4; k++) {
        sum = bl_dot4_i8(w[k] & 0x0F0F0F0F, x[k], sum);
        sum = bl_dot4_i8(w[k] >> 4 & 0x0F0F0F0F, x[k + 4], sum);
    }
    for (int k = 0; k < 8; k++)
        x_sum = bl_dot4_i8(0x01010101, x[k], x_sum);

    const float scale = bl_mul_f32(bl_block_step(w_stage + w_at), bl_block_step(x_stage + x_at));
    return bl_fixed_to_f32(sum - 8 * x_sum, scale);
}
//! [staged_dot]

//! [matvec_3]
// Still one row a warp, but the bytes come in whole vectors, by way of shared memory.
static __global__ void matvec_3(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x,
                                size_t row_blocks) {
    const unsigned w_size = TILE_BLOCKS * sizeof(bl_q4_0);
    const unsigned x_size = TILE_BLOCKS * sizeof(bl_q8_0);
    __shared__ __align__(16) uint8_t w_stage[TILE_ROWS][STAGE_SIZE(w_size)];
    __shared__ __align__(16) uint8_t x_stage[STAGE_SIZE(x_size)];
    const unsigned warp = threadIdx.x / BL_WARP_SIZE;
    const unsigned lane = threadIdx.x % BL_WARP_SIZE;
    const size_t row = (size_t)blockIdx.x * TILE_ROWS + warp;

    float total = 0.0f;
    for (size_t first = 0; first < row_blocks; first += TILE_BLOCKS) {
        // Each warp stages its own row, and all of them together stage x.
        const bl_q4_0 *const w = &matrix[row * row_blocks + first];
        stage_in<true>(w_stage[warp], (const uint8_t *)w, w_size, lane, BL_WARP_SIZE);
        stage_in<true>(x_stage, (const uint8_t *)&x[first], x_size, threadIdx.x, blockDim.x);
        stage_wait();

        total += staged_dot(w_stage[warp], x_stage, 2 * lane);
        total += staged_dot(w_stage[warp], x_stage, 2 * lane + 1);
        __syncthreads(); // Nobody may refill a stage that another thread is still reading.
    }
    total = bl_warp_reduce(total, bl_add_f32, BL_WARP_SIZE);
    if (lane == 0)
        y[row] = total;
}
//! [matvec_3]

bl_status q8_0_1_block_per_thread(void *dst, const float *src, size_t n) {
    return BL_LAUNCH(q8_0_1, blocks_for(n / BL_BLOCK), THREADS, 0, (bl_q8_0 *)dst, src,
                     n / BL_BLOCK);
}

bl_status q8_0_2_block_per_warp(void *dst, const float *src, size_t n) {
    return BL_LAUNCH(q8_0_2, blocks_for(n), THREADS, 0, (bl_q8_0 *)dst, src, n / BL_BLOCK);
}

bl_status matvec_1_row_per_thread(float *y, const void *matrix, const void *x, size_t rows,
                                  size_t cols, bl_stream stream) {
    return BL_LAUNCH(matvec_1, blocks_for(rows), THREADS, stream, y, (const bl_q4_0 *)matrix,
                     (const bl_q8_0 *)x, rows, cols / BL_BLOCK);
}

bl_status matvec_2_row_per_warp(float *y, const void *matrix, const void *x, size_t rows,
                                size_t cols, bl_stream stream) {
    return BL_LAUNCH(matvec_2, blocks_for(rows * BL_WARP_SIZE), THREADS, stream, y,
                     (const bl_q4_0 *)matrix, (const bl_q8_0 *)x, rows, cols / BL_BLOCK);
}

bl_status matvec_3_staged(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          bl_stream stream) {
    return BL_LAUNCH(matvec_3, (unsigned)(rows / TILE_ROWS), TILE_ROWS * BL_WARP_SIZE, stream, y,
                     (const bl_q4_0 *)matrix, (const bl_q8_0 *)x, cols / BL_BLOCK);
}
