// The way from the obvious kernel to the library's, in numbered steps that the book quotes and the
// benchmarks time. They are not part of the library, and check nothing: n is a positive multiple of
// 32, and every pointer is 16-byte aligned unless a step says otherwise.
#ifndef BITLANE_KERNELS_STEPS_H
#define BITLANE_KERNELS_STEPS_H

#include <bitlane/cuda.h>

#ifdef __cplusplus
extern "C" {
#endif

// bl_cuda_pack() and bl_cuda_unpack() for bl_int(4).
bl_status pack_1_atomic_set(void *dst, const void *bytes, size_t n);
bl_status pack_2_word_per_thread(void *dst, const void *bytes, size_t n);
bl_status unpack_1_reference(void *bytes, const void *src, size_t n);
bl_status unpack_2_word_per_thread(void *bytes, const void *src, size_t n);

// bl_cuda_copy() of n bytes. The first and the last take any alignment.
bl_status copy_1_byte_per_thread(void *dst, const void *src, size_t n);
bl_status copy_2_word_per_thread(void *dst, const void *src, size_t n);
bl_status copy_3_vector_per_thread(void *dst, const void *src, size_t n);
bl_status copy_4_widest_allowed(void *dst, const void *src, size_t n);

// bl_cuda_to_fixed() for BL_I8.
bl_status to_int8_1_element_per_thread(void *dst, const float *src, size_t n, float gain);
bl_status to_int8_2_vector_per_thread(void *dst, const float *src, size_t n, float gain);

// bl_cuda_encode() for BL_Q8_0.
bl_status q8_0_1_block_per_thread(void *dst, const float *src, size_t n);
bl_status q8_0_2_block_per_warp(void *dst, const float *src, size_t n);

// bl_cuda_matvec() for BL_Q4_0.
bl_status matvec_1_row_per_thread(float *y, const void *matrix, const void *x, size_t rows,
                                  size_t cols, bl_stream stream);
bl_status matvec_2_row_per_warp(float *y, const void *matrix, const void *x, size_t rows,
                                size_t cols, bl_stream stream);

// The third takes only a matrix of whole tiles.
//! [tile]
enum { TILE_ROWS = 4, TILE_BLOCKS = 64 }; // A row for each warp, and two blocks for each lane.
//! [tile]
bl_status matvec_3_staged(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          bl_stream stream);

// bl_cuda_matmul() for BL_Q4_0. The rows are a multiple of 64, the batch is a multiple of 16, and a
// row is a multiple of MATMUL_BLOCKS blocks.
enum { MATMUL_BLOCKS = 32 };
// "1: a tile a warp"
bl_status matmul_1_tile_per_warp(float *y, const void *matrix, const void *x, size_t rows,
                                 size_t cols, size_t batch, bl_stream stream);
// "2: through a stage"
bl_status matmul_2_staged(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          size_t batch, bl_stream stream);
// "3: four tiles a warp"
bl_status matmul_3_four_tiles(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                              size_t batch, bl_stream stream);

#ifdef __cplusplus
}
#endif

#endif
