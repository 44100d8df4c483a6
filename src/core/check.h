// The argument checks of the array functions, shared by the CPU and CUDA libraries so that both
// refuse the same calls for the same reason. Not installed.
#ifndef BITLANE_CORE_CHECK_H
#define BITLANE_CORE_CHECK_H

#include <bitlane/status.h>
#include <bitlane/vector.h>
#include <core/scaled.h>
#include <core/sizes.h>

#include <float.h>

// One of a call's arrays.
typedef struct checked_array {
    const void *start;
    size_t size;
    size_t alignment;
} checked_array;

static inline checked_array array_of(const void *start, size_t count, size_t element_size) {
    const checked_array array = {start, array_bytes(count, element_size), element_size};
    return array;
}

static inline checked_array bytes_at(const void *start, size_t size) {
    return array_of(start, size, 1);
}

static inline bl_status check_arrays(checked_array dst, checked_array src) {
    if (dst.size > PTRDIFF_MAX || src.size > PTRDIFF_MAX)
        return BL_ERROR_OVERFLOW;
    if ((dst.size > 0 && !dst.start) || (src.size > 0 && !src.start))
        return BL_ERROR_NULL;
    if ((dst.size > 0 && !bl_is_aligned(dst.start, dst.alignment)) ||
        (src.size > 0 && !bl_is_aligned(src.start, src.alignment)))
        return BL_ERROR_ALIGNMENT;
    if (dst.size == 0 || src.size == 0)
        return BL_OK;
    const uintptr_t dst_at = (uintptr_t)dst.start;
    const uintptr_t src_at = (uintptr_t)src.start;
    const bool overlap = dst_at < src_at ? src_at - dst_at < dst.size : dst_at - src_at < src.size;
    return overlap ? BL_ERROR_OVERLAP : BL_OK;
}

// For bl_pack() and bl_unpack(). The checks below likewise serve both directions.
static inline bl_status check_packing(const void *packed, const void *bytes, size_t n,
                                      bl_field field) {
    if (field.bits < 1 || field.bits > 8)
        return BL_ERROR_WIDTH;
    return check_arrays(bytes_at(packed, bl_packed_size(n, field)), bytes_at(bytes, n));
}

static inline bl_status check_copy(const void *dst, const void *src, size_t size) {
    return check_arrays(bytes_at(dst, size), bytes_at(src, size));
}

// For every conversion between integers and `reals`, which are floats or doubles of `size` bytes.
// `scale` is the gain, step or scale.
static inline bl_status check_fixed(const void *fixed, const void *reals, size_t size, size_t n,
                                    bl_format format, double scale, int zero_point) {
    const bl_format_info *const info = bl_describe(format);
    if (!info || info->kind != BL_KIND_INTEGER)
        return BL_ERROR_FORMAT;
    if (!(bl_abs_f64(scale) <= DBL_MAX))
        return BL_ERROR_SCALE;
    if (zero_point < format_range(info).min || zero_point > format_range(info).max)
        return BL_ERROR_ZERO_POINT;
    return check_arrays(bytes_at(fixed, format_bytes(n, info)), array_of(reals, n, size));
}

static inline bl_status check_quantize_linear(const void *dst, const float *src, size_t n,
                                              bl_format format, float scale, int zero_point) {
    // By its bits, because a caller's flush-to-zero makes a subnormal compare equal to zero.
    const volatile uint32_t bits = bl_f32_bits(scale); // Or clang compares the float after all.
    if (bits << 1 == 0)
        return BL_ERROR_SCALE;
    return check_fixed(dst, src, sizeof(float), n, format, (double)scale, zero_point);
}

// For every sum and absolute maximum, whose result is as large as one element.
static inline bl_status check_reduction(const void *result, const void *src, size_t n,
                                        size_t size) {
    return check_arrays(array_of(result, 1, size), array_of(src, n, size));
}

// For bl_encode() and bl_decode().
static inline bl_status check_encoding(const void *codes, const float *reals, size_t n,
                                       bl_format format) {
    const bl_format_info *const info = bl_describe(format);
    if (!info || info->kind == BL_KIND_INTEGER)
        return BL_ERROR_FORMAT;
    if (n % (size_t)info->block_elements != 0)
        return BL_ERROR_BLOCKS;
    return check_arrays(bytes_at(codes, format_bytes(n, info)), array_of(reals, n, sizeof(float)));
}

// For bl_encode_nonsaturating().
static inline bl_status check_narrow(const void *dst, const float *src, size_t n,
                                     bl_format format) {
    const bl_format_info *const info = bl_describe(format);
    return info && info->kind == BL_KIND_FLOAT ? check_encoding(dst, src, n, format)
                                               : BL_ERROR_FORMAT;
}

static inline bl_status check_stochastic(const void *dst, const float *src, const uint32_t *random,
                                         size_t n, bl_format format) {
    const bl_status status = check_narrow(dst, src, n, format);
    if (status != BL_OK)
        return status;
    return check_arrays(bytes_at(dst, format_bytes(n, bl_describe(format))),
                        array_of(random, n, sizeof *random));
}

typedef enum scaled_direction { SCALED_ENCODE, SCALED_DECODE } scaled_direction;

// For bl_encode_scaled() and bl_decode_scaled(). If it passes and n is not 0, neither is `group`.
static inline bl_status check_scaled(scaled_direction direction, const void *codes,
                                     const float *scales, const void *reals, bl_real type, size_t n,
                                     size_t group, bl_format format) {
    const bl_format_info *const info = bl_describe(format);
    if (!info || (unsigned)type > BL_REAL_BF16 ||
        (info->kind != BL_KIND_FLOAT && !has_integer_codes(format)))
        return BL_ERROR_FORMAT;
    if (n == 0)
        return BL_OK;
    if (group == 0 || n % group != 0)
        return BL_ERROR_BLOCKS;
    const checked_array code_array = bytes_at(codes, format_bytes(n, info));
    const checked_array scale_array = array_of(scales, n / group, sizeof *scales);
    const checked_array real_array = bytes_at(reals, array_bytes(n, real_size(type)));
    bl_status status = check_arrays(real_array, code_array);
    if (status == BL_OK)
        status = check_arrays(real_array, scale_array);
    if (status == BL_OK && direction == SCALED_ENCODE) // Two sources may overlap.
        status = check_arrays(code_array, scale_array);
    return status;
}

static inline bl_status check_matmul(const float *y, const void *matrix, bl_format format,
                                     const void *x_q8_0, size_t rows, size_t cols, size_t batch) {
    const bl_format_info *const info = bl_describe(format);
    if (!info || info->kind != BL_KIND_BLOCK)
        return BL_ERROR_FORMAT;
    if (cols % format_group(info) != 0)
        return BL_ERROR_BLOCKS;
    if (rows == 0 || batch == 0)
        return BL_OK;
    const checked_array result = array_of(y, array_bytes(rows, batch), sizeof *y);
    const size_t matrix_size = array_bytes(rows, format_bytes(cols, info));
    const size_t x_size = array_bytes(batch, format_bytes(cols, bl_describe(BL_Q8_0)));
    const bl_status status = check_arrays(result, bytes_at(matrix, matrix_size));
    return status != BL_OK ? status : check_arrays(result, bytes_at(x_q8_0, x_size));
}

static inline bl_status check_matvec(const float *y, const void *matrix, bl_format format,
                                     const void *x_q8_0, size_t rows, size_t cols) {
    return check_matmul(y, matrix, format, x_q8_0, rows, cols, 1);
}

#endif
