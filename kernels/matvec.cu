// Chapter 7: a matrix of blocks times a Q8_0 vector.
//
// A block of threads takes a few rows, and each thread one column of blocks. The thread unpacks its
// block of the vector once, and uses it for all those rows.
#include "block_formats.h"
#include "overlap.h"
#include "tile.h"

#include <bitlane/cuda.h>
#include <bitlane/internal/check.h>

enum {
    ROWS = 4,      // More would share x better, but take longer from the last load to the result.
    COLUMNS = 128, // Of blocks, staged at a time; and so the threads.
    WARPS = COLUMNS / BL_WARP_SIZE,
    MOST_PREFETCHED = 6 << 20 // Bytes of the matrix. More gets in the way of the kernels before.
};

// One block of the vector, in registers.
typedef struct vector_block {
    uint32_t q[BL_BLOCK / 4];
    int32_t sum; // Of its integers.
    float step;
} vector_block;

BL_DEVICE vector_block read_vector_block(const uint8_t *stage, unsigned at) {
    vector_block x;
    stage_read<BL_BLOCK>(x.q, stage, at + (unsigned)offsetof(bl_q8_0, q));
    x.step = block_step((const bl_q8_0 *)(stage + at));
    x.sum = 0;
    BL_UNROLL
    for (unsigned i = 0; i < BL_BLOCK / 4; i++)
        x.sum = __dp4a((int)x.q[i], 0x01010101, x.sum);
    return x;
}

//! [dot]
// The dot product of x with the block at an offset in a stage. __dp4a() multiplies four pairs of
// bytes and adds them up, in one instruction.
template <typename Block>
BL_DEVICE float dot(const uint8_t *stage, unsigned at, const vector_block *x) {
    const Block *const block = (const Block *)(stage + at);
    uint32_t q[sizeof block->q / 4];
    stage_read<sizeof q>(q, stage, at + (unsigned)offsetof(Block, q));
    // (nibble - 8) * x, summed, is the sum of nibble * x, less 8 times the sum of x.
    int32_t sum = -block_bias<Block> * x->sum;
    BL_UNROLL
    for (unsigned k = 0; k < 4; k++) {
        const block_quarter weights = block_integers(block, q, k);
        sum = __dp4a((int)weights.low, (int)x->q[k], sum);
        sum = __dp4a((int)weights.high, (int)x->q[k + 4], sum);
    }
    return bl_fixed_to_f32(sum, bl_mul_f32(block_step(block), x->step));
}
//! [dot]

//! [kernel]
template <bool TIDY, typename Block>
__global__ void __launch_bounds__(COLUMNS)
    matvec_kernel(float *y, const Block *matrix, const bl_q8_0 *x, size_t rows, size_t columns) {

    const unsigned block_size = sizeof(Block);
    const unsigned x_block_size = sizeof(bl_q8_0);
    __shared__ __align__(VECTOR) uint8_t row_stage[ROWS][STAGE_SIZE(COLUMNS * sizeof(Block))];
    __shared__ __align__(VECTOR) uint8_t x_stage[STAGE_SIZE(COLUMNS * sizeof(bl_q8_0))];
    __shared__ __align__(VECTOR) float totals[ROWS][COLUMNS];
    const unsigned thread = threadIdx.x;
    const unsigned warp = thread / BL_WARP_SIZE;
    const unsigned lane = thread % BL_WARP_SIZE;
    // Two blocks are an odd number of words, so the lanes read different banks of a stage.
    const unsigned column = thread / 64 * 64 + lane * 2 + warp % 2;
    const size_t first_row = (size_t)blockIdx.x * ROWS;
    const unsigned height = tile_length(first_row, rows, ROWS);
    matrix += first_row * columns;

    // The matrix can start on its way while the previous kernel is still encoding x.
    const size_t row_size = columns * block_size;
    if (thread == 0 && (first_row + height) * row_size <= MOST_PREFETCHED)
        prefetch((const uint8_t *)matrix, height * row_size);
    wait_for_previous_kernel();

    float total[ROWS] = {0};
    for (size_t first = 0; first < columns; first += COLUMNS) {
        const unsigned width = tile_length(first, columns, COLUMNS);
        for (unsigned row = warp; row < height; row += WARPS)
            stage_in<TIDY>(row_stage[row], (const uint8_t *)(matrix + row * columns + first),
                           width * block_size, lane, BL_WARP_SIZE);
        stage_in<TIDY, true>(x_stage, (const uint8_t *)(x + first), width * x_block_size, thread,
                             COLUMNS);
        stage_wait();
        if (column < width) {
            const vector_block mine =
                read_vector_block(x_stage, stage_offset<TIDY>(x) + column * x_block_size);
            BL_UNROLL
            for (unsigned row = 0; row < ROWS; row++)
                if (TIDY || row < height)
                    total[row] += dot<Block>(
                        row_stage[row],
                        stage_offset<TIDY>(matrix + row * columns) + column * block_size, &mine);
        }
        __syncthreads(); // Before the stages are filled again.
    }

    // Each warp adds up whole rows: four threads' totals in each lane, then across the lanes.
    BL_UNROLL
    for (unsigned row = 0; row < ROWS; row++)
        totals[row][thread] = total[row];
    __syncthreads();
    for (unsigned row = warp; row < height; row += WARPS) {
        float four[WARPS];
        bl_vector_load(four, &totals[row][lane * WARPS], sizeof four);
        const float sum =
            bl_warp_reduce((four[0] + four[1]) + (four[2] + four[3]), bl_add_f32, BL_WARP_SIZE);
        if (lane == 0)
            y[first_row + row] = sum;
    }
}
//! [kernel]

template <typename Block>
static bl_status multiply(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          bl_stream stream) {
    const size_t columns = cols / BL_BLOCK;
    const bool tidy = bl_is_aligned(matrix, VECTOR) && bl_is_aligned(x, VECTOR) &&
                      columns * sizeof(Block) % VECTOR == 0 && rows % ROWS == 0;
    return launch_overlapped<EVENLY>(
        tidy ? matvec_kernel<true, Block> : matvec_kernel<false, Block>, tile_count(rows, ROWS),
        COLUMNS, stream, y, (const Block *)matrix, (const bl_q8_0 *)x, rows, columns);
}

bl_status bl_cuda_matvec(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                         size_t rows, size_t cols, bl_stream stream) {
    const bl_status status = check_matvec(y, matrix, format, x_q8_0, rows, cols);
    if (status != BL_OK || rows == 0)
        return status;
    switch (format) {
    case BL_Q4_0: return multiply<bl_q4_0>(y, matrix, x_q8_0, rows, cols, stream);
    case BL_Q8_0: return multiply<bl_q8_0>(y, matrix, x_q8_0, rows, cols, stream);
    case BL_MXFP4: return multiply<bl_mxfp4>(y, matrix, x_q8_0, rows, cols, stream);
    default: return BL_ERROR_FORMAT;
    }
}
