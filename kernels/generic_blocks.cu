// Kernels for any block format. They stage a tile, and each thread calls the format's reference
// function on a block of its own. ROW is the format's place in the list.
#include "blocks.h"

#include "checked_formats.h"
#include "tile.h"

#include <core/group_dot.h>

enum {
    WARPS = 4,
    WORKERS = WARPS * BL_WARP_SIZE, // The threads in a block.
    TILE_FLOATS = 4096
};

// A tile's floats have a spare one after each block. Threads that go through their own blocks in
// step are then an odd number of words apart, and so in different banks.
BL_DEVICE unsigned padded(unsigned i, unsigned block_length) {
    return i + i / block_length;
}

// As start_copy(), for one float.
BL_DEVICE void start_float_copy(float *stage, const float *src) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    const unsigned to = (unsigned)__cvta_generic_to_shared(stage);
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(src) : "memory");
#else
    *stage = *src;
#endif
}

template <int ROW>
__global__ void __launch_bounds__(WORKERS)
    generic_encode_kernel(uint8_t *dst, const float *src, size_t n) {
    constexpr format_row row = format_rows[ROW];
    constexpr unsigned LENGTH = row.info.block_elements, SIZE = row.info.block_bytes;
    __shared__ float floats[TILE_FLOATS + TILE_FLOATS / LENGTH];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t blocks[STAGE_SIZE(TILE_FLOATS / LENGTH * SIZE)];
    const size_t first = (size_t)blockIdx.x * TILE_FLOATS;
    const unsigned length = tile_length(first, n, TILE_FLOATS);

    for (unsigned i = threadIdx.x; i < length; i += WORKERS)
        start_float_copy(&floats[padded(i, LENGTH)], &src[first + i]);
    stage_wait();
    for (unsigned b = threadIdx.x; b < length / LENGTH; b += WORKERS)
        row.encode(blocks + b * SIZE, &floats[padded(b * LENGTH, LENGTH)]);
    __syncthreads();
    stage_out<false>(dst + first / LENGTH * SIZE, blocks, 0, length / LENGTH * SIZE, threadIdx.x,
                     WORKERS);
}

template <int ROW>
__global__ void __launch_bounds__(WORKERS)
    generic_decode_kernel(float *dst, const uint8_t *src, size_t n) {
    constexpr format_row row = format_rows[ROW];
    constexpr unsigned LENGTH = row.info.block_elements, SIZE = row.info.block_bytes;
    __shared__ float floats[TILE_FLOATS + TILE_FLOATS / LENGTH];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t blocks[STAGE_SIZE(TILE_FLOATS / LENGTH * SIZE)];
    const size_t first = (size_t)blockIdx.x * TILE_FLOATS;
    const unsigned length = tile_length(first, n, TILE_FLOATS);
    src += first / LENGTH * SIZE;

    stage_in<false>(blocks, src, length / LENGTH * SIZE, threadIdx.x, WORKERS);
    stage_wait();
    for (unsigned b = threadIdx.x; b < length / LENGTH; b += WORKERS)
        row.decode(&floats[padded(b * LENGTH, LENGTH)],
                   blocks + stage_offset<false>(src) + b * SIZE);
    __syncthreads();
    // After the head, each warp stores whole sectors.
    const unsigned head = (unsigned)(bl_split_for(dst, SECTOR, SECTOR).head / sizeof(float));
    if (threadIdx.x < head)
        dst[first + threadIdx.x] = floats[threadIdx.x];
    for (unsigned i = head + threadIdx.x; i < length; i += WORKERS)
        dst[first + i] = floats[padded(i, LENGTH)];
}

// A warp takes a row, and each lane a group of it at a time: a block of the matrix or of the
// vector, whichever is the longer.
template <int ROW>
__global__ void __launch_bounds__(WORKERS)
    generic_matvec_kernel(float *y, const uint8_t *matrix, const bl_q8_0 *x, size_t rows,
                          size_t cols) {
    constexpr format_row row = format_rows[ROW];
    constexpr unsigned LENGTH = row.info.block_elements;
    constexpr unsigned GROUP = LENGTH > BL_BLOCK ? LENGTH : BL_BLOCK;
    constexpr unsigned SIZE = GROUP / LENGTH * row.info.block_bytes;
    constexpr unsigned X_BLOCKS = GROUP / BL_BLOCK, X_SIZE = X_BLOCKS * sizeof(bl_q8_0);
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t row_stage[WARPS][STAGE_SIZE(BL_WARP_SIZE * SIZE)];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t x_stage[STAGE_SIZE(BL_WARP_SIZE * X_SIZE)];
    const unsigned warp = threadIdx.x / BL_WARP_SIZE, lane = threadIdx.x % BL_WARP_SIZE;
    const size_t wanted = (size_t)blockIdx.x * WARPS + warp;
    const size_t mine = wanted < rows ? wanted : rows - 1; // Spare warps still help to stage x.
    const size_t groups = cols / GROUP;

    float total = 0.0f;
    for (size_t first = 0; first < groups; first += BL_WARP_SIZE) {
        const unsigned width = tile_length(first, groups, BL_WARP_SIZE);
        const uint8_t *const weights = matrix + (mine * groups + first) * SIZE;
        const uint8_t *const vector = (const uint8_t *)(x + first * X_BLOCKS);
        stage_in<false>(row_stage[warp], weights, width * SIZE, lane, BL_WARP_SIZE);
        stage_in<false, true>(x_stage, vector, width * X_SIZE, threadIdx.x, WORKERS);
        stage_wait();
        if (lane < width)
            total +=
                group_dot(row, row_stage[warp] + stage_offset<false>(weights) + lane * SIZE,
                          (const bl_q8_0 *)(x_stage + stage_offset<false>(vector) + lane * X_SIZE));
        __syncthreads(); // Before the stages are filled again.
    }
    total = bl_warp_reduce(total, bl_add_f32, BL_WARP_SIZE);
    if (lane == 0 && wanted < rows)
        y[wanted] = total;
}

template <int ROW>
static bl_status encode(void *dst, const float *src, size_t n, bl_stream stream) {
    return BL_LAUNCH(generic_encode_kernel<ROW>, tile_count(n, TILE_FLOATS), WORKERS, stream,
                     (uint8_t *)dst, src, n);
}

template <int ROW>
static bl_status decode(float *dst, const void *src, size_t n, bl_stream stream) {
    return BL_LAUNCH(generic_decode_kernel<ROW>, tile_count(n, TILE_FLOATS), WORKERS, stream, dst,
                     (const uint8_t *)src, n);
}

template <int ROW>
static bl_status multiply(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          bl_stream stream) {
    return BL_LAUNCH(generic_matvec_kernel<ROW>, tile_count(rows, WARPS), WORKERS, stream, y,
                     (const uint8_t *)matrix, (const bl_q8_0 *)x, rows, cols);
}

// Looks for `format` from row ROW of the list on. So every block format in the list gets kernels.
template <int ROW> static generic_launchers search_from(bl_format format) {
    if constexpr (format_rows[ROW].info.kind == BL_KIND_BLOCK) {
        if (format == format_rows[ROW].format)
            return {encode<ROW>, decode<ROW>, multiply<ROW>};
    }
    if constexpr (ROW + 1 < FORMAT_COUNT)
        return search_from<ROW + 1>(format);
    else
        return {};
}

generic_launchers bl_internal_generic_launchers(bl_format format) {
    return search_from<0>(format);
}
