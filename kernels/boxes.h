// Copies a box, the same few columns of many rows, from global memory to a stage.
//
// From sm_90 on, one instruction does it, given a "tensor map" that describes the array. That needs
// every row to start on a multiple of 16 bytes. Otherwise, all the threads share the copying.
#ifndef BITLANE_KERNELS_BOXES_H
#define BITLANE_KERNELS_BOXES_H

#include "bulk.h"

#if defined(__CUDACC__) && CUDART_VERSION >= 12000
#include <cuda.h>
#define CAN_MAP
#endif

// `count` rows of `size` bytes, one after another.
typedef struct row_array {
    const uint8_t *start;
    size_t size, count;
} row_array;

// The bytes from one row of a box to the next in a stage. There is room for each to start as
// misaligned as its source. An odd number of vectors puts eight rows' words in 32 different banks.
static constexpr __host__ __device__ unsigned box_pitch(unsigned width) {
    return ((width + 2 * (VECTOR - 1)) / VECTOR | 1) * VECTOR;
}

// Where a row of the box at row `top` begins in its stage. A box's left edge is a multiple of 16.
BL_DEVICE unsigned box_row(row_array rows, size_t top, unsigned row, unsigned pitch) {
    return row * pitch + (unsigned)((uintptr_t)rows.start + (top + row) * rows.size) % VECTOR;
}

// Copies those bytes of the vector at an address that lie in an array. That is rarely needed, so it
// is kept out of line.
static __device__ __attribute__((noinline)) void copy_part(uint8_t *stage, uintptr_t at,
                                                           const uint8_t *array, size_t size) {
    for (unsigned i = 0; i < VECTOR; i++) {
        const size_t offset = at + i - (uintptr_t)array; // Before the array, this wraps round.
        if (offset < size)
            stage[i] = array[offset];
    }
}

// The whole block starts a box on its way, as aligned vectors. Each thread keeps to one column.
template <unsigned WIDTH>
BL_DEVICE void start_box(uint8_t *stage, row_array rows, size_t top, unsigned height, size_t left) {
    const unsigned PITCH = box_pitch(WIDTH), COLUMNS = PITCH / VECTOR;
    const uintptr_t begin = (uintptr_t)rows.start, end = begin + rows.size * rows.count;
    const unsigned width = rows.size - left < WIDTH ? (unsigned)(rows.size - left) : WIDTH;
    const unsigned slack = (begin | rows.size) % VECTOR == 0 ? 0 : VECTOR - 1;
    const unsigned column = threadIdx.x % COLUMNS * VECTOR, step = blockDim.x / COLUMNS;
    unsigned row = threadIdx.x / COLUMNS;
    if (row >= step || column >= width + slack)
        return;
    uintptr_t src = begin + (top + row) * rows.size + left + column;
    UNROLL_NEVER
    for (; row < height; row += step, src += step * rows.size) {
        const uintptr_t at = src / VECTOR * VECTOR;
        if (at >= begin && at + VECTOR <= end)
            start_copy<false>(stage + row * PITCH + column, rows.start + (at - begin));
        else
            copy_part(stage + row * PITCH + column, at, rows.start, end - begin);
    }
}

// A CUtensorMap, for builds that lack the type. Elements of 8 bytes let a box be wide.
typedef struct tensor_map {
    alignas(64) uint64_t opaque[16];
} tensor_map;

enum { MAP_ELEMENT = 8 };

// Describes boxes of `height` rows and `pitch` bytes. False if the array or the GPU will not do.
static inline bool map_boxes(tensor_map *map, row_array rows, unsigned pitch, unsigned height) {
#ifdef CAN_MAP
    // The library does not link the driver, so it asks the run-time library for this function.
    static const auto encode = [] {
        const char *const name = "cuTensorMapEncodeTiled";
        void *function = nullptr;
#if CUDART_VERSION >= 12050
        (void)cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault);
#else
        (void)cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
        return (decltype(&cuTensorMapEncodeTiled))function;
    }();
    if (!encode || ((uintptr_t)rows.start | rows.size) % VECTOR != 0 || rows.count > INT32_MAX ||
        rows.size > INT32_MAX)
        return false;
    const cuuint64_t extent[2] = {rows.size / MAP_ELEMENT, rows.count}, stride = rows.size;
    const cuuint32_t box[2] = {pitch / MAP_ELEMENT, height}, every[2] = {1, 1};
    // The next box wants the bytes beside this one, and memory is quicker in larger pieces. The
    // more rows that are read at once, the more that matters.
    const CUtensorMapL2promotion piece =
        height > 128 ? CU_TENSOR_MAP_L2_PROMOTION_L2_256B : CU_TENSOR_MAP_L2_PROMOTION_L2_128B;
    CUtensorMap made;
    if (encode(&made, CU_TENSOR_MAP_DATA_TYPE_UINT64, 2, (void *)rows.start, extent, &stride, box,
               every, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, piece,
               CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS)
        return false;
    memcpy(map, &made, sizeof *map);
    return true;
#else
    (void)map, (void)rows, (void)pitch, (void)height;
    return false;
#endif
}

// One thread starts a whole box on its way. What lies outside the array arrives as zeros.
// NOLINTBEGIN(readability-non-const-parameter): the instruction writes through them.
BL_DEVICE void start_mapped_box(uint8_t *stage, const tensor_map *map, size_t top, size_t left,
                                uint64_t *mbarrier) {
#if defined(CAN_MAP) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("cp.async.bulk.tensor.2d" TO_SHARED
                 " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(stage)),
                 "l"(map), "r"((unsigned)left / MAP_ELEMENT), "r"((unsigned)top),
                 "r"(shared_address(mbarrier))
                 : "memory");
#else
    (void)stage, (void)map, (void)top, (void)left, (void)mbarrier;
#endif
}
// NOLINTEND(readability-non-const-parameter)

// Asks the L2 cache for a box, as prefetch() does for a run of bytes.
BL_DEVICE void prefetch_box(const tensor_map *map, size_t top, size_t left) {
#if defined(CAN_MAP) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1, %2}];" ::"l"(map),
                 "r"((unsigned)left / MAP_ELEMENT), "r"((unsigned)top)
                 : "memory");
#else
    (void)map, (void)top, (void)left;
#endif
}

// Fetches a map itself, ahead of its first use.
BL_DEVICE void prefetch_map(const tensor_map *map) {
#if defined(CAN_MAP) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("prefetch.tensormap [%0];" ::"l"(map));
#else
    (void)map;
#endif
}

#endif
