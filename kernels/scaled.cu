// Chapter 5: copies with a scale for each group. One kernel finds the scales and another uses them.
#include "tile.h"

#include <bitlane/cuda.h>
#include <core/check.h>

enum { EIGHT = 8 }; // So many codes fill whole bytes, in any format.

BL_DEVICE uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// A warp takes a group.
__global__ void scales_kernel(float *scales, const void *src, bl_real type, size_t groups,
                              size_t group, bl_format format) {
    const size_t mine = ((size_t)blockIdx.x * THREADS + threadIdx.x) / BL_WARP_SIZE;
    if (mine >= groups)
        return;
    uint32_t magnitude = 0;
    for (size_t i = threadIdx.x % BL_WARP_SIZE; i < group; i += BL_WARP_SIZE)
        magnitude = larger(magnitude, finite_magnitude(load_real(src, type, mine * group + i)));
    magnitude = bl_warp_reduce(magnitude, larger, BL_WARP_SIZE);
    if (bl_lane() == 0)
        scales[mine] = group_scale(bl_f32_from_bits(magnitude), format_largest(format));
}

// A thread takes eight elements.
__global__ void codes_kernel(uint8_t *dst, const float *scales, const void *src, bl_real type,
                             size_t n, size_t group, bl_format format) {
    const size_t first = ((size_t)blockIdx.x * THREADS + threadIdx.x) * EIGHT;
    const unsigned bits = (unsigned)code_bits(format);
    dst += first < n ? first / 8 * bits : 0;
    uint32_t waiting = 0;
    unsigned count = 0; // Of the bits that are waiting.
    for (size_t i = first; i < first + EIGHT && i < n; i++) {
        const float inverse = scale_inverse(scales[i / group]);
        waiting |= scaled_code(load_real(src, type, i), inverse, format) << count;
        for (count += bits; count >= 8; count -= 8, waiting >>= 8)
            *dst++ = (uint8_t)waiting;
    }
    if (count > 0)
        *dst = (uint8_t)waiting;
}

// A thread takes an element.
__global__ void values_kernel(void *dst, bl_real type, const uint8_t *src, const float *scales,
                              size_t n, size_t group, bl_format format) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i >= n)
        return;
    const size_t bits = (size_t)code_bits(format), at = i * bits / 8, shift = i * bits % 8;
    const uint32_t bytes = src[at] | (shift + bits > 8 ? (uint32_t)src[at + 1] << 8 : 0);
    store_real(dst, type, i, scaled_value(bytes >> shift, scales[i / group], format));
}

bl_status bl_cuda_encode_scaled(void *dst, float *scales, const void *src, bl_real type, size_t n,
                                size_t group, bl_format format, bl_stream stream) {
    bl_status status = check_scaled(SCALED_ENCODE, dst, scales, src, type, n, group, format);
    if (status != BL_OK || n == 0)
        return status;
    status = BL_LAUNCH(scales_kernel, tile_count(n / group, THREADS / BL_WARP_SIZE), THREADS,
                       stream, scales, src, type, n / group, group, format);
    if (status != BL_OK)
        return status;
    return BL_LAUNCH(codes_kernel, tile_count(n, (size_t)THREADS * EIGHT), THREADS, stream,
                     (uint8_t *)dst, scales, src, type, n, group, format);
}

bl_status bl_cuda_decode_scaled(void *dst, bl_real type, const void *src, const float *scales,
                                size_t n, size_t group, bl_format format, bl_stream stream) {
    const bl_status status = check_scaled(SCALED_DECODE, src, scales, dst, type, n, group, format);
    if (status != BL_OK || n == 0)
        return status;
    return BL_LAUNCH(values_kernel, tile_count(n, THREADS), THREADS, stream, dst, type,
                     (const uint8_t *)src, scales, n, group, format);
}
