/**
 * @file
 * @brief Chapter 5: copies between floating point and fixed point.
 */
#ifndef BITLANE_FIXED_H
#define BITLANE_FIXED_H

#include <bitlane/round.h>

/**
 * @defgroup fixed 5. Fixed point
 * @brief Scale, clamp and round one value to a small integer, and back.
 *
 * Every conversion to an integer takes any input: ties go to even, overflow saturates and NaN gives
 * 0. Each costs a handful of instructions, with no branch; a division costs more.
 *
 * The idea comes from QUDA. Its `copy` is bl_normalized_from_f32() and bl_normalized_to_f32(), its
 * `copy_scaled` is bl_saturate_f32(), and its `copy_and_scale` is bl_normalized_scale_f32(), or
 * bl_mul_f32() from a float.
 * @{
 */

//! [range]
/** The integers that a fixed-point type holds. It includes 0, and lies within +-2^22. */
typedef struct bl_range {
    int32_t min; /**< The least. */
    int32_t max; /**< The greatest. */
} bl_range;

/** The range of a signed integer of 2 to 22 @p bits. */
BL_INLINE bl_range bl_int_range(int bits) {
    const int32_t half = INT32_C(1) << (bits - 1);
    const bl_range range = {-half, half - 1};
    return range;
}

/** The range of an unsigned integer of 1 to 22 @p bits. */
BL_INLINE bl_range bl_uint_range(int bits) {
    const bl_range range = {0, (INT32_C(1) << bits) - 1};
    return range;
}
//! [range]

//! [symmetric]
/** @p range without the negative values that have no positive twin: int8 loses -128. */
BL_INLINE bl_range bl_symmetric(bl_range range) {
    if (range.min < -range.max)
        range.min = -range.max;
    return range;
}
//! [symmetric]

//! [clamp]
/** @p x held within @p low and @p high. NaN is read as 0. */
BL_INLINE float bl_clamp_f32(float x, float low, float high) {
    x = x == x ? x : 0.0f; // Only NaN differs from itself.
#ifdef __CUDA_ARCH__
    return fminf(fmaxf(x, low), high);
#else
    x = x > low ? x : low;
    return x < high ? x : high;
#endif
}
//! [clamp]

/** As bl_clamp_f32(), for doubles. */
BL_INLINE double bl_clamp_f64(double x, double low, double high) {
    x = x == x ? x : 0.0;
    x = x > low ? x : low;
    return x < high ? x : high;
}

//! [saturate]
/** Rounds a value that is already scaled to the nearest integer in @p range. */
BL_INLINE int32_t bl_saturate_f32(float x, bl_range range) {
    // Clamp first: that also brings x into the range where magic rounding is exact.
    return bl_round_f32(bl_clamp_f32(x, (float)range.min, (float)range.max));
}
//! [saturate]

/** As bl_saturate_f32(), from a double. */
BL_INLINE int32_t bl_saturate_f64(double x, bl_range range) {
    return bl_round_f64(bl_clamp_f64(x, (double)range.min, (double)range.max));
}

//! [from_f32]
/** The integer in @p range nearest to `x * gain`, that product being rounded to a float first. */
BL_INLINE int32_t bl_fixed_from_f32(float x, float gain, bl_range range) {
    return bl_saturate_f32(bl_mul_f32(x, gain), range);
}
//! [from_f32]

/** As bl_fixed_from_f32(), in double arithmetic. */
BL_INLINE int32_t bl_fixed_from_f64(double x, double gain, bl_range range) {
    return bl_saturate_f64(bl_mul_f64(x, gain), range);
}

//! [to_f32]
/** `q * step`, for |q| <= 2^22. */
BL_INLINE float bl_fixed_to_f32(int32_t q, float step) {
    return bl_mul_f32(bl_int_to_f32(q), step);
}
//! [to_f32]

/** As bl_fixed_to_f32(), in double arithmetic and for any @p q. */
BL_INLINE double bl_fixed_to_f64(int32_t q, double step) {
    return bl_mul_f64(bl_int_to_f64(q), step);
}

//! [normalized]
/** Maps -1..1 onto `-max..max` (0..1 onto `0..max` if unsigned). It is symmetric: -x gives -q. */
BL_INLINE int32_t bl_normalized_from_f32(float x, bl_range range) {
    return bl_fixed_from_f32(x, (float)range.max, bl_symmetric(range));
}

/** `q * (1 / max)`. If @p range varies, work out `1 / max` once and call bl_fixed_to_f32(). */
BL_INLINE float bl_normalized_to_f32(int32_t q, bl_range range) {
#ifdef __CUDA_ARCH__
    // The same bits. But nvcc works this out for a constant range, and never bl_div_f32().
    return bl_fixed_to_f32(q, (float)(1.0 / range.max));
#else
    return bl_fixed_to_f32(q, bl_div_f32(1.0f, (float)range.max));
#endif
}

/** `q * (1 / max) * c`, rounded after each multiplication. */
BL_INLINE float bl_normalized_scale_f32(int32_t q, bl_range range, float c) {
    return bl_mul_f32(bl_normalized_to_f32(q, range), c);
}
//! [normalized]

/** As bl_normalized_from_f32(), in double arithmetic. */
BL_INLINE int32_t bl_normalized_from_f64(double x, bl_range range) {
    return bl_fixed_from_f64(x, (double)range.max, bl_symmetric(range));
}

/** As bl_normalized_to_f32(), in double arithmetic. */
BL_INLINE double bl_normalized_to_f64(int32_t q, bl_range range) {
    return bl_fixed_to_f64(q, bl_internal_reciprocal_f64((double)range.max));
}

/** As bl_normalized_scale_f32(), in double arithmetic. */
BL_INLINE double bl_normalized_scale_f64(int32_t q, bl_range range, double c) {
    return bl_mul_f64(bl_normalized_to_f64(q, range), c);
}

//! [linear]
/**
 * ONNX's QuantizeLinear: `saturate(rint(x / scale) + zero_point)`, with a true division. NaN gives
 * @p zero_point, which must lie in @p range and within 2^22 of both its ends.
 */
BL_INLINE int32_t bl_linear_from_f32(float x, float scale, int32_t zero_point, bl_range range) {
    // Adding an odd zero point before rounding would send ties the other way. Move the range.
    const bl_range moved = {range.min - zero_point, range.max - zero_point};
    return bl_saturate_f32(bl_div_f32(x, scale), moved) + zero_point;
}

/** ONNX's DequantizeLinear: `(q - zero_point) * scale`, for a difference within +-2^22. */
BL_INLINE float bl_linear_to_f32(int32_t q, float scale, int32_t zero_point) {
    return bl_fixed_to_f32(q - zero_point, scale);
}
//! [linear]

/** @} */

#endif
