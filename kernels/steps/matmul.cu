// Chapter 10: steps toward a fast product of a Q4_0 matrix and a batch of Q8_0 vectors.
#include "../stage.h"
#include "steps.h"

//! [shares]
enum { MMA_ROWS = 16, MMA_VECTORS = 8, WARPS = 4 };

// A lane's share of one block of 16 rows: its fragment, and the scales of its two rows of D.
typedef struct weights {
    uint32_t a[4];
    float steps[2];
} weights;

// Its share of one block of 8 vectors: its fragment, and the scales of its two columns of D.
typedef struct vectors {
    uint32_t b[2];
    float steps[2];
} vectors;

// A block lies at an even address, but may be no better aligned than that.
BL_DEVICE uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    bl_load_words_by(&word, bytes, sizeof word, 2);
    return word;
}

BL_DEVICE float step_at(const uint8_t *block) {
    uint16_t half;
    bl_vector_load(&half, block, sizeof half);
    return bl_f16_to_f32(half);
}
//! [shares]

//! [load_weights]
// Takes 8 off each of four nibbles. Adding 120 cannot carry, and flipping bit 7 takes 128 off.
BL_DEVICE uint32_t minus_8(uint32_t nibbles) {
    return (nibbles + 0x78787878) ^ 0x80808080;
}

// `top` is the block in the first row, and each row is `pitch` bytes after the last.
BL_DEVICE weights load_weights(const uint8_t *top, size_t pitch) {
    const unsigned group = threadIdx.x % BL_WARP_SIZE / 4, t = threadIdx.x % 4;
    weights w;
    for (unsigned half = 0; half < 2; half++) {
        const uint8_t *const block = top + (group + 8 * half) * pitch;
        const uint32_t word = word_at(block + 2 + 4 * t);
        w.a[half] = minus_8(word & 0x0F0F0F0F);
        w.a[half + 2] = minus_8(word >> 4 & 0x0F0F0F0F);
        w.steps[half] = step_at(block);
    }
    return w;
}
//! [load_weights]

//! [load_vectors]
BL_DEVICE vectors load_vectors(const uint8_t *top, size_t pitch) {
    const unsigned group = threadIdx.x % BL_WARP_SIZE / 4, t = threadIdx.x % 4;
    vectors x;
    for (unsigned half = 0; half < 2; half++) {
        x.b[half] = word_at(top + group * pitch + 2 + 16 * half + 4 * t);
        x.steps[half] = step_at(top + (2 * t + half) * pitch); // Not the vector that it supplies!
    }
    return x;
}
//! [load_vectors]

//! [add_products]
// Adds the dot products of 16 blocks of weights with 8 blocks of x to the warp's 128 totals.
BL_DEVICE void add_products(float totals[4], weights w, vectors x) {
    int32_t sums[4] = {0, 0, 0, 0};
    bl_mma_i8(sums, w.a, x.b, sums);
    for (int i = 0; i < 4; i++)
        totals[i] += bl_fixed_to_f32(sums[i], w.steps[i / 2] * x.steps[i % 2]);
}

// `corner` is the result for the tile's first row and first vector.
BL_DEVICE void store_tile(float *corner, size_t rows, const float totals[4]) {
    for (int i = 0; i < 4; i++) {
        const bl_mma_element at = bl_mma_c_element(bl_lane(), i);
        corner[(size_t)at.col * rows + (size_t)at.row] = totals[i];
    }
}
//! [add_products]

//! [matmul_1]
// One tile a warp, straight from global memory. Every load touches 4 or 8 distant rows.
static __global__ void matmul_1(float *y, const uint8_t *matrix, const uint8_t *x, size_t rows,
                                size_t row_blocks) {
    const size_t row = ((size_t)blockIdx.x * WARPS + threadIdx.x / BL_WARP_SIZE) * MMA_ROWS;
    const size_t vector = (size_t)blockIdx.y * MMA_VECTORS;
    const size_t w_pitch = row_blocks * sizeof(bl_q4_0), x_pitch = row_blocks * sizeof(bl_q8_0);
    float totals[4] = {0};
    for (size_t b = 0; b < row_blocks; b++)
        add_products(totals, load_weights(matrix + row * w_pitch + b * sizeof(bl_q4_0), w_pitch),
                     load_vectors(x + vector * x_pitch + b * sizeof(bl_q8_0), x_pitch));
    store_tile(&y[vector * rows + row], rows, totals);
}
//! [matmul_1]

//! [stage_rows]
// A row of a stage is an odd number of 16-byte vectors, so that no two of 8 rows share a bank.
enum {
    W_PITCH = MATMUL_BLOCKS * sizeof(bl_q4_0) + VECTOR, // 37 vectors
    X_PITCH = MATMUL_BLOCKS * sizeof(bl_q8_0) + VECTOR  // 69 vectors
};

// Stages MATMUL_BLOCKS blocks of each of `count` rows, from `top` down, a row to a warp.
template <typename Block>
BL_DEVICE void stage_rows(uint8_t *stage, const Block *top, size_t row_blocks, unsigned count) {
    const unsigned size = MATMUL_BLOCKS * sizeof(Block);
    for (unsigned row = threadIdx.x / BL_WARP_SIZE; row < count; row += WARPS)
        stage_in<true>(stage + row * (size + VECTOR), (const uint8_t *)&top[row * row_blocks], size,
                       threadIdx.x % BL_WARP_SIZE, BL_WARP_SIZE);
}
//! [stage_rows]

//! [matmul_2]
// Still one tile a warp, but the bytes come in whole vectors, and the warps share those of x.
static __global__ void matmul_2(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, size_t rows,
                                size_t row_blocks) {
    __shared__ __align__(16) uint8_t w_stage[WARPS * MMA_ROWS * W_PITCH];
    __shared__ __align__(16) uint8_t x_stage[MMA_VECTORS * X_PITCH];
    const size_t row = (size_t)blockIdx.x * WARPS * MMA_ROWS;
    const size_t vector = (size_t)blockIdx.y * MMA_VECTORS;
    const unsigned own_row = threadIdx.x / BL_WARP_SIZE * MMA_ROWS;

    float totals[4] = {0};
    for (size_t first = 0; first < row_blocks; first += MATMUL_BLOCKS) {
        stage_rows(w_stage, &matrix[row * row_blocks + first], row_blocks, WARPS * MMA_ROWS);
        stage_rows(x_stage, &x[vector * row_blocks + first], row_blocks, MMA_VECTORS);
        stage_wait();
        for (unsigned b = 0; b < MATMUL_BLOCKS; b++)
            add_products(totals,
                         load_weights(w_stage + own_row * W_PITCH + b * sizeof *matrix, W_PITCH),
                         load_vectors(x_stage + b * sizeof *x, X_PITCH));
        __syncthreads(); // Nobody may refill a stage that another thread is still reading.
    }
    store_tile(&y[vector * rows + row + own_row], rows, totals);
}
//! [matmul_2]

//! [four_tiles]
// Tile 2i + j is rows 16i onward times vectors 8j onward. Each fragment is used twice.
BL_DEVICE void add_four_tiles(float totals[4][4], const uint8_t *w_top, const uint8_t *x_top) {
    const weights w[2] = {load_weights(w_top, W_PITCH),
                          load_weights(w_top + MMA_ROWS * W_PITCH, W_PITCH)};
    const vectors x[2] = {load_vectors(x_top, X_PITCH),
                          load_vectors(x_top + MMA_VECTORS * X_PITCH, X_PITCH)};
    for (int tile = 0; tile < 4; tile++)
        add_products(totals[tile], w[tile / 2], x[tile % 2]);
}
//! [four_tiles]

//! [add_up]
// Gives warp i the sum of all four warps' totals for tile i. An element is in the same lane of
// every warp, so nobody needs to know which element it is.
BL_DEVICE void add_up(float sums[4], const float totals[4][4]) {
    __shared__ float parts[WARPS][4][4][BL_WARP_SIZE];
    const unsigned warp = threadIdx.x / BL_WARP_SIZE, lane = threadIdx.x % BL_WARP_SIZE;
    for (int tile = 0; tile < 4; tile++)
        for (int i = 0; i < 4; i++)
            parts[warp][tile][i][lane] = totals[tile][i];
    __syncthreads();
    for (int i = 0; i < 4; i++) {
        sums[i] = 0;
        for (int other = 0; other < WARPS; other++)
            sums[i] += parts[other][warp][i][lane];
    }
}
//! [add_up]

//! [matmul_3]
// Four tiles a warp. All the warps have the same four, and each takes every fourth block.
static __global__ void matmul_3(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, size_t rows,
                                size_t row_blocks) {
    __shared__ __align__(16) uint8_t w_stage[2 * MMA_ROWS * W_PITCH];
    __shared__ __align__(16) uint8_t x_stage[2 * MMA_VECTORS * X_PITCH];
    const size_t row = (size_t)blockIdx.x * 2 * MMA_ROWS;
    const size_t vector = (size_t)blockIdx.y * 2 * MMA_VECTORS;
    const unsigned warp = threadIdx.x / BL_WARP_SIZE;

    float totals[4][4] = {{0}}, sums[4];
    for (size_t first = 0; first < row_blocks; first += MATMUL_BLOCKS) {
        stage_rows(w_stage, &matrix[row * row_blocks + first], row_blocks, 2 * MMA_ROWS);
        stage_rows(x_stage, &x[vector * row_blocks + first], row_blocks, 2 * MMA_VECTORS);
        stage_wait();
        for (unsigned b = warp; b < MATMUL_BLOCKS; b += WARPS)
            add_four_tiles(totals, w_stage + b * sizeof *matrix, x_stage + b * sizeof *x);
        __syncthreads();
    }
    add_up(sums, totals);
    store_tile(&y[(vector + warp % 2 * MMA_VECTORS) * rows + row + warp / 2 * MMA_ROWS], rows,
               sums);
}
//! [matmul_3]

// A block of threads for each piece of y of that shape.
static dim3 grid_for(size_t rows, size_t batch, unsigned block_rows, unsigned block_vectors) {
    return dim3((unsigned)(rows / block_rows), (unsigned)(batch / block_vectors));
}

bl_status matmul_1_tile_per_warp(float *y, const void *matrix, const void *x, size_t rows,
                                 size_t cols, size_t batch, bl_stream stream) {
    return BL_LAUNCH(matmul_1, grid_for(rows, batch, WARPS * MMA_ROWS, MMA_VECTORS),
                     WARPS * BL_WARP_SIZE, stream, y, (const uint8_t *)matrix, (const uint8_t *)x,
                     rows, cols / BL_BLOCK);
}

bl_status matmul_2_staged(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          size_t batch, bl_stream stream) {
    return BL_LAUNCH(matmul_2, grid_for(rows, batch, WARPS * MMA_ROWS, MMA_VECTORS),
                     WARPS * BL_WARP_SIZE, stream, y, (const bl_q4_0 *)matrix, (const bl_q8_0 *)x,
                     rows, cols / BL_BLOCK);
}

bl_status matmul_3_four_tiles(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                              size_t batch, bl_stream stream) {
    return BL_LAUNCH(matmul_3, grid_for(rows, batch, 2 * MMA_ROWS, 2 * MMA_VECTORS),
                     WARPS * BL_WARP_SIZE, stream, y, (const bl_q4_0 *)matrix, (const bl_q8_0 *)x,
                     rows, cols / BL_BLOCK);
}
