/**
 * @file
 * @brief Whole-array operations on the GPU, in `libbitlane_cuda`. Needs none of CUDA's headers.
 */
#ifndef BITLANE_CUDA_H
#define BITLANE_CUDA_H

#include <bitlane/array.h>

/**
 * @defgroup cuda Arrays on the GPU
 * @brief A twin of each CPU array function, with the same rules and the same bytes.
 *
 * Every pointer is a device pointer, a reduction's result included. A call checks its arguments,
 * queues its kernels on @p stream and returns. It allocates nothing and waits for nothing, so it
 * can be captured in a CUDA graph. Without a driver or a GPU it returns ::BL_ERROR_NO_DEVICE,
 * unless it has nothing to write.
 * @{
 */

/** A `cudaStream_t`, or null for the default stream. */
typedef void *bl_stream;

/**
 * The bytes of device memory that a reduction needs as its workspace, whatever the length. The
 * workspace is never null, is 8-byte aligned, needs no initial value, and serves one reduction at a
 * time.
 */
#define BL_CUDA_WORKSPACE_SIZE 65536

/** ::BL_OK if the current GPU can run the kernels, otherwise ::BL_ERROR_NO_DEVICE. */
BL_API bl_status bl_cuda_available(void);

/** bl_pack() on the GPU. */
BL_API bl_status bl_cuda_pack(void *dst, const void *bytes, size_t n, bl_field field,
                              bl_stream stream);

/** bl_unpack() on the GPU. */
BL_API bl_status bl_cuda_unpack(void *bytes, const void *src, size_t n, bl_field field,
                                bl_stream stream);

/** bl_copy() on the GPU. */
BL_API bl_status bl_cuda_copy(void *dst, const void *src, size_t n, bl_stream stream);

/**
 * Copies @p n structs of @p size bytes each, at any alignment.
 *
 * Each struct passes through one thread's registers: the skeleton of a kernel that works on an
 * array of structs. Those of whole, aligned words get there by bl_warp_load() and leave by
 * bl_warp_store(). Any others go by way of shared memory, and four to a thread if they have 1 to 3
 * or 5 to 7 bytes. One of more than 64 bytes is cut into equal pieces first.
 */
BL_API bl_status bl_cuda_copy_structs(void *dst, const void *src, size_t n, size_t size,
                                      bl_stream stream);

/** bl_to_fixed() on the GPU. */
BL_API bl_status bl_cuda_to_fixed(void *dst, const float *src, size_t n, bl_format format,
                                  float gain, bl_stream stream);

/** bl_to_fixed_f64() on the GPU. */
BL_API bl_status bl_cuda_to_fixed_f64(void *dst, const double *src, size_t n, bl_format format,
                                      double gain, bl_stream stream);

/** bl_from_fixed() on the GPU. */
BL_API bl_status bl_cuda_from_fixed(float *dst, const void *src, size_t n, bl_format format,
                                    float step, bl_stream stream);

/** bl_from_fixed_f64() on the GPU. */
BL_API bl_status bl_cuda_from_fixed_f64(double *dst, const void *src, size_t n, bl_format format,
                                        double step, bl_stream stream);

/** bl_to_normalized() on the GPU. */
BL_API bl_status bl_cuda_to_normalized(void *dst, const float *src, size_t n, bl_format format,
                                       bl_stream stream);

/** bl_from_normalized() on the GPU. */
BL_API bl_status bl_cuda_from_normalized(float *dst, const void *src, size_t n, bl_format format,
                                         bl_stream stream);

/** bl_quantize_linear() on the GPU. */
BL_API bl_status bl_cuda_quantize_linear(void *dst, const float *src, size_t n, bl_format format,
                                         float scale, int zero_point, bl_stream stream);

/** bl_dequantize_linear() on the GPU. */
BL_API bl_status bl_cuda_dequantize_linear(float *dst, const void *src, size_t n, bl_format format,
                                           float scale, int zero_point, bl_stream stream);

/** bl_encode_scaled() on the GPU. The scales are found there, and stay there. */
BL_API bl_status bl_cuda_encode_scaled(void *dst, float *scales, const void *src, bl_real type,
                                       size_t n, size_t group, bl_format format, bl_stream stream);

/** bl_decode_scaled() on the GPU. */
BL_API bl_status bl_cuda_decode_scaled(void *dst, bl_real type, const void *src,
                                       const float *scales, size_t n, size_t group,
                                       bl_format format, bl_stream stream);

/** bl_sum_f32() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_sum_f32(float *result, const float *src, size_t n, void *workspace,
                                 bl_stream stream);

/** bl_sum_f64() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_sum_f64(double *result, const double *src, size_t n, void *workspace,
                                 bl_stream stream);

/** bl_sum_i64() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_sum_i64(int64_t *result, const int64_t *src, size_t n, void *workspace,
                                 bl_stream stream);

/** bl_absmax_f32() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_absmax_f32(float *result, const float *src, size_t n, void *workspace,
                                    bl_stream stream);

/** bl_absmax_f64() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_absmax_f64(double *result, const double *src, size_t n, void *workspace,
                                    bl_stream stream);

/** bl_absmax_i64() on the GPU, with a workspace of #BL_CUDA_WORKSPACE_SIZE bytes. */
BL_API bl_status bl_cuda_absmax_i64(uint64_t *result, const int64_t *src, size_t n, void *workspace,
                                    bl_stream stream);

/** bl_encode() on the GPU. */
BL_API bl_status bl_cuda_encode(void *dst, const float *src, size_t n, bl_format format,
                                bl_stream stream);

/** bl_encode_nonsaturating() on the GPU. */
BL_API bl_status bl_cuda_encode_nonsaturating(void *dst, const float *src, size_t n,
                                              bl_format format, bl_stream stream);

/** bl_encode_stochastic() on the GPU. */
BL_API bl_status bl_cuda_encode_stochastic(void *dst, const float *src, const uint32_t *random,
                                           size_t n, bl_format format, bl_stream stream);

/** bl_decode() on the GPU. */
BL_API bl_status bl_cuda_decode(float *dst, const void *src, size_t n, bl_format format,
                                bl_stream stream);

/** bl_matvec() on the GPU. */
BL_API bl_status bl_cuda_matvec(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                                size_t rows, size_t cols, bl_stream stream);

/** bl_matmul() on the GPU. */
BL_API bl_status bl_cuda_matmul(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                                size_t rows, size_t cols, size_t batch, bl_stream stream);

/** @} */

#endif
