/**
 * @file
 * @brief Whole-array operations on the CPU, in `libbitlane`.
 */
#ifndef BITLANE_ARRAY_H
#define BITLANE_ARRAY_H

#include <bitlane/format.h>
#include <bitlane/status.h>
#include <bitlane/subbyte.h>

/**
 * @defgroup array Arrays on the CPU
 * @brief The chapters' primitives applied to whole arrays, with SIMD and threads.
 *
 * Every function here keeps the same rules.
 * - The destination comes first, and @p n counts elements. It may be 0; then pointers may be null.
 * - A `void` pointer may have any alignment. A typed one needs only its type's.
 * - No byte outside the arrays is read or written, and the destination must not overlap a source.
 * - Bad arguments return a ::bl_status that names the cause, and nothing is written.
 * - Results do not depend on the caller's compiler flags, rounding mode or flush-to-zero setting.
 * - Every CPU path and the GPU give the same bytes. Only float sums, and NaN payloads, may differ.
 * - Any number of threads may call at once, and so may the child of a `fork`.
 * - The cost is one pass over the data, unless a function says otherwise.
 *
 * The widest instruction set that the CPU has is chosen at the first call; `BITLANE_CPU=portable`
 * or `BITLANE_CPU=avx2` in the environment caps it, and any other value is ignored. OpenMP's
 * variables set the threads.
 * @{
 */

/** The CPU path in use, such as "portable", "avx2" or "avx512". The text is static. */
BL_API const char *bl_cpu_path(void);

/**
 * Packs the low bits of each of @p n bytes into one bit stream of bl_packed_size() bytes.
 * The last byte's spare bits are zero.
 */
BL_API bl_status bl_pack(void *dst, const void *bytes, size_t n, bl_field field);

/** Unpacks @p n elements, one to a byte, extending the sign if the field is signed. */
BL_API bl_status bl_unpack(void *bytes, const void *src, size_t n, bl_field field);

/** Copies @p n bytes with wide accesses, whatever the two alignments. */
BL_API bl_status bl_copy(void *dst, const void *src, size_t n);

/**
 * Stores `saturate(rint(x * gain))` for each x, in an integer format. Ties go to even, and NaN
 * gives 0. @p gain must be finite.
 */
BL_API bl_status bl_to_fixed(void *dst, const float *src, size_t n, bl_format format, float gain);

/** As bl_to_fixed(), from doubles and in double arithmetic. */
BL_API bl_status bl_to_fixed_f64(void *dst, const double *src, size_t n, bl_format format,
                                 double gain);

/** Stores `q * step` for each integer q. @p step must be finite. */
BL_API bl_status bl_from_fixed(float *dst, const void *src, size_t n, bl_format format, float step);

/** As bl_from_fixed(), to doubles and in double arithmetic. */
BL_API bl_status bl_from_fixed_f64(double *dst, const void *src, size_t n, bl_format format,
                                   double step);

/**
 * Maps -1..1 (0..1 if unsigned) onto an integer format: bl_to_fixed() with the format's largest
 * value as the gain, except that the range is symmetric, so int8 stops at -127.
 */
BL_API bl_status bl_to_normalized(void *dst, const float *src, size_t n, bl_format format);

/** Stores `q * (1 / max)` for each integer q, where max is the format's largest value. */
BL_API bl_status bl_from_normalized(float *dst, const void *src, size_t n, bl_format format);

/**
 * ONNX's QuantizeLinear: stores `saturate(rint(x / scale) + zero_point)`. NaN gives the zero point.
 * @p scale must be finite and not zero, and @p zero_point within the format's range.
 */
BL_API bl_status bl_quantize_linear(void *dst, const float *src, size_t n, bl_format format,
                                    float scale, int zero_point);

/**
 * ONNX's DequantizeLinear: stores `(q - zero_point) * scale`. @p scale must be finite, and
 * @p zero_point within the format's range.
 */
BL_API bl_status bl_dequantize_linear(float *dst, const void *src, size_t n, bl_format format,
                                      float scale, int zero_point);

/**
 * Stores reals as codes, with a scale for each run of @p group elements.
 *
 * A group's scale is its largest finite magnitude divided by the format's largest value. Each x is
 * stored as `x * (1 / scale)`, all in float arithmetic, rounded and saturated as bl_to_fixed() or
 * bl_encode() would. Each group is read twice, which costs one pass while it fits in the cache.
 *
 * - NaN and infinity have no say in the scale. Infinity saturates. NaN gives the integer 0, or a
 *   narrow float's NaN, or its largest value if it has none.
 * - Finite values use a symmetric range: only minus infinity gives -128 in ::BL_I8.
 * - A group with no finite value but zero has the scale 0, and is stored as it is.
 * - A scale may be subnormal. One of 2^-128 or less, whose inverse overflows, becomes 2^-127.
 *
 * @param dst    Gets bl_encoded_size() bytes. Codes of 4 and 6 bits make one bit stream, so a group
 *               may begin inside a byte. The last byte's spare bits are zero.
 * @param scales Gets `n / group` floats. It is a destination too, and must not overlap @p dst.
 * @param src    The reals.
 * @param type   Their type.
 * @param n      How many there are: a multiple of @p group, or the result is ::BL_ERROR_BLOCKS.
 * @param group  Any length from 1 to the whole array. It may be 0 only if @p n is.
 * @param format A signed integer format or a narrow float.
 */
BL_API bl_status bl_encode_scaled(void *dst, float *scales, const void *src, bl_real type, size_t n,
                                  size_t group, bl_format format);

/**
 * Undoes bl_encode_scaled(): stores each code's value times its group's scale, which may be any
 * float. The product is rounded to a float and then to @p type, as a cast would. So one that is too
 * large gives infinity: from 65520 on in f16, and for `FLT_MAX` itself by way of some formats.
 */
BL_API bl_status bl_decode_scaled(void *dst, bl_real type, const void *src, const float *scales,
                                  size_t n, size_t group, bl_format format);

/**
 * Adds up @p n floats; none give 0. The order is unspecified, so back ends may differ. Each is
 * within `n * 2^-24 * sum(|x|)` of the true sum, and usually far closer. @p result is never null.
 */
BL_API bl_status bl_sum_f32(float *result, const float *src, size_t n);

/** As bl_sum_f32(), for doubles: within `n * 2^-53 * sum(|x|)`. */
BL_API bl_status bl_sum_f64(double *result, const double *src, size_t n);

/** Adds up @p n integers, wrapping modulo 2^64. */
BL_API bl_status bl_sum_i64(int64_t *result, const int64_t *src, size_t n);

/** The largest magnitude among @p n floats. NaN is read as 0, and no elements give 0. */
BL_API bl_status bl_absmax_f32(float *result, const float *src, size_t n);

/** As bl_absmax_f32(), for doubles. */
BL_API bl_status bl_absmax_f64(double *result, const double *src, size_t n);

/** The largest magnitude among @p n integers. It is unsigned, so that INT64_MIN's fits. */
BL_API bl_status bl_absmax_i64(uint64_t *result, const int64_t *src, size_t n);

/**
 * Encodes floats in a block format or a narrow float format, into bl_encoded_size() bytes.
 * Values that are too large, infinity included, saturate. A block format needs a whole number of
 * blocks, and reads NaN as 0.
 */
BL_API bl_status bl_encode(void *dst, const float *src, size_t n, bl_format format);

/**
 * As bl_encode(), for narrow floats only, except that overflow gives infinity where the format has
 * one, otherwise NaN where it has one, otherwise the largest value.
 */
BL_API bl_status bl_encode_nonsaturating(void *dst, const float *src, size_t n, bl_format format);

/**
 * As bl_encode(), for narrow floats only, except that element i rounds up or down as `random[i]`
 * decides: see bl_narrow_encode_stochastic().
 */
BL_API bl_status bl_encode_stochastic(void *dst, const float *src, const uint32_t *random, size_t n,
                                      bl_format format);

/** Decodes a block format or a narrow float format. */
BL_API bl_status bl_decode(float *dst, const void *src, size_t n, bl_format format);

/**
 * Multiplies a matrix in a block format by a vector in Q8_0: `y = matrix * x`.
 *
 * The matrix is @p rows rows of @p cols elements, one row after another; @p cols is a multiple of
 * 32 and of the format's block. Products under one scale are exact integers. The blocks' sums are
 * scaled and added as floats, in any order, so y is within `(cols / 32 + 4) * 2^-24 * sum(|w * x|)`
 * of the true product of the decoded values, unless a product of two scales overflows or
 * underflows, as MXFP4's extremes can. No columns give zeros.
 */
BL_API bl_status bl_matvec(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                           size_t rows, size_t cols);

/**
 * bl_matvec() for @p batch vectors, with the matrix as it is: nothing is repacked or allocated.
 *
 * The vectors lie one after another, and so do their results: `y[v * rows + r]` is row r times
 * vector v. Each result is within bl_matvec()'s bound, but may differ from its bits. A scale that
 * is NaN or infinite reaches only the results of its own row or vector. With no rows or no vectors,
 * nothing is read or written.
 */
BL_API bl_status bl_matmul(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                           size_t rows, size_t cols, size_t batch);

/** @} */

#endif
