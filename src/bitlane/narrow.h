/**
 * @file
 * @brief Chapter 8: one encoder and one decoder for every float narrower than 32 bits.
 */
#ifndef BITLANE_NARROW_H
#define BITLANE_NARROW_H

#include <bitlane/format.h>
#include <bitlane/half.h>
#include <bitlane/round.h>
#include <bitlane/subbyte.h>

/**
 * @defgroup narrow 8. Floats of 8, 6 and 4 bits
 * @brief Encode and decode f16, bf16, e4m3, e5m2, e2m3, e3m2, e2m1 and e8m0 from a description.
 *
 * A code is a value's bits: sign, exponent, mantissa. Subnormals are kept, and ties go to even; in
 * e8m0, whose significand is always 1, that is upward. Every NaN encodes as all ones without the
 * sign, as in CUDA. That code is a NaN if the format has one, and otherwise its largest value.
 *
 * You may describe a format of your own. It needs a mantissa bit and the usual bias,
 * `2^(exponent_bits - 1) - 1`; with 8 exponent bits it also needs ::BL_SPECIALS_IEEE, so that a
 * float holds all its values.
 *
 * The formats of 8 bits and fewer are the Open Compute Project's FP8 and MX formats.
 * @{
 */

//! [description]
/** What a format does with its highest codes. */
typedef enum bl_specials {
    BL_SPECIALS_NONE = 0, /**< Every code is a number. */
    BL_SPECIALS_NAN = 1,  /**< The very highest is NaN. */
    BL_SPECIALS_IEEE = 2  /**< The highest exponent is infinity, or with any mantissa NaN. */
} bl_specials;

/** Everything that tells one narrow float format from another. */
typedef struct bl_narrow {
    int exponent_bits;    /**< From 2 to 8. */
    int mantissa_bits;    /**< From 0 to 10. */
    int bias;             /**< The exponent field of 1.0. */
    bl_specials specials; /**< Whether it has NaN and infinity. */
    bool is_scale;        /**< No sign, no zero and no subnormals: true of e8m0 alone. */
} bl_narrow;

/** The description of @p format, or an unusable one with no bits if that is no narrow float. */
BL_INLINE bl_narrow bl_narrow_format(bl_format format) {
    const bl_narrow f16 = {5, 10, 15, BL_SPECIALS_IEEE, false};
    const bl_narrow bf16 = {8, 7, 127, BL_SPECIALS_IEEE, false};
    const bl_narrow e4m3 = {4, 3, 7, BL_SPECIALS_NAN, false};
    const bl_narrow e5m2 = {5, 2, 15, BL_SPECIALS_IEEE, false};
    const bl_narrow e2m3 = {2, 3, 1, BL_SPECIALS_NONE, false};
    const bl_narrow e3m2 = {3, 2, 3, BL_SPECIALS_NONE, false};
    const bl_narrow e2m1 = {2, 1, 1, BL_SPECIALS_NONE, false};
    const bl_narrow e8m0 = {8, 0, 127, BL_SPECIALS_NAN, true};
    const bl_narrow none = {0, 0, 0, BL_SPECIALS_NONE, false};
    switch (format) {
    case BL_F16: return f16;
    case BL_BF16: return bf16;
    case BL_E4M3: return e4m3;
    case BL_E5M2: return e5m2;
    case BL_E2M3: return e2m3;
    case BL_E3M2: return e3m2;
    case BL_E2M1: return e2m1;
    case BL_E8M0: return e8m0;
    default: return none;
    }
}
//! [description]

//! [max_code]
/** The code with every bit but the sign set, which is what NaN encodes as. */
BL_INLINE uint32_t bl_narrow_nan_code(bl_narrow format) {
    return bl_low_mask(format.exponent_bits + format.mantissa_bits);
}

/** The code of the largest finite value. */
BL_INLINE uint32_t bl_narrow_max_code(bl_narrow format) {
    const uint32_t highest = bl_narrow_nan_code(format);
    switch (format.specials) {
    case BL_SPECIALS_IEEE: return highest - (UINT32_C(1) << format.mantissa_bits);
    case BL_SPECIALS_NAN: return highest - 1;
    default: return highest;
    }
}
//! [max_code]

/** @cond INTERNAL */

#ifdef __CUDA_ARCH__

// sm_89 converts FP8 too, but toolkits before 12.1 know of that only on sm_90.
#if __CUDA_ARCH__ >= 900 ||                                                                        \
    (__CUDA_ARCH__ == 890 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1201)
#define BL_INTERNAL_GPU_FP8 true
#else
#define BL_INTERNAL_GPU_FP8 false
#endif

// FP4 needs code for one family of GPUs, such as sm_100a or sm_120f.
#if __CUDA_ARCH__ >= 1000 && defined(__CUDA_ARCH_FAMILY_SPECIFIC__)
#define BL_INTERNAL_GPU_FP4 true
#else
#define BL_INTERNAL_GPU_FP4 false
#endif

BL_DEVICE bool bl_internal_is_format(bl_narrow format, bl_format name) {
    const bl_narrow named = bl_narrow_format(name);
    return format.exponent_bits == named.exponent_bits &&
           format.mantissa_bits == named.mantissa_bits && format.bias == named.bias &&
           format.specials == named.specials;
}

// Whether this GPU has instructions for `format`. They convert a pair at a time.
BL_DEVICE bool bl_internal_gpu_converts(bl_narrow format) {
    const bool is_fp8 =
        bl_internal_is_format(format, BL_E4M3) || bl_internal_is_format(format, BL_E5M2);
    return is_fp8 ? BL_INTERNAL_GPU_FP8
                  : BL_INTERNAL_GPU_FP4 && bl_internal_is_format(format, BL_E2M1);
}

//! [gpu_encode]
// Two floats as a pair of codes, in such a format.
BL_DEVICE uint32_t bl_internal_gpu_encode(float low, float high, bl_narrow format) {
    uint16_t pair = 0;
    if (BL_INTERNAL_GPU_FP8 && format.exponent_bits == 4)
        asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(high), "f"(low));
    if (BL_INTERNAL_GPU_FP8 && format.exponent_bits == 5)
        asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(high), "f"(low));
    if (BL_INTERNAL_GPU_FP4 && format.exponent_bits == 2)
        asm("{ .reg .b8 byte; cvt.rn.satfinite.e2m1x2.f32 byte, %1, %2; cvt.u16.u8 %0, byte; }"
            : "=h"(pair)
            : "f"(high), "f"(low));
    return pair;
}
//! [gpu_encode]

// A pair of codes in such a format, as two f16s.
BL_DEVICE uint32_t bl_internal_gpu_decode(uint32_t pair, bl_narrow format) {
    uint32_t halves = 0;
    if (BL_INTERNAL_GPU_FP8 && format.exponent_bits == 4)
        asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"((uint16_t)pair));
    if (BL_INTERNAL_GPU_FP8 && format.exponent_bits == 5)
        asm("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(halves) : "h"((uint16_t)pair));
    if (BL_INTERNAL_GPU_FP4 && format.exponent_bits == 2)
        asm("{ .reg .b8 byte; cvt.u8.u32 byte, %1; cvt.rn.f16x2.e2m1x2 %0, byte; }"
            : "=r"(halves)
            : "r"(pair));
    return halves;
}

#endif

/** @endcond */

//! [decode]
/**
 * The exact value of @p code. Bits above the format's are ignored. It takes about ten operations,
 * or two where the GPU knows the format.
 */
BL_INLINE float bl_narrow_decode(uint32_t code, bl_narrow format) {
#ifdef __CUDA_ARCH__
    if (bl_internal_gpu_converts(format))
        return bl_f16_to_f32((uint16_t)bl_internal_gpu_decode(code, format));
#endif
    const int sign_position = format.exponent_bits + format.mantissa_bits;
    const uint32_t sign = format.is_scale ? 0 : code >> sign_position << 31;
    const uint32_t magnitude = code & bl_low_mask(sign_position);
    if (magnitude > bl_narrow_max_code(format)) {
        const bool is_infinite =
            format.specials == BL_SPECIALS_IEEE && magnitude == bl_narrow_max_code(format) + 1;
        return bl_f32_from_bits(is_infinite ? sign | 0x7F800000 : 0x7FFFFFFF);
    }
    if (format.is_scale && magnitude == 0)
        return bl_f32_from_bits(0x00400000); // 2^-127, which is subnormal as a float.
    // A subnormal is a count of the smallest step. (With a float's own bias it is subnormal there
    // too, and needs no such care.)
    if (magnitude >> format.mantissa_bits == 0 && format.bias != 127) {
        const float step =
            bl_f32_from_bits((uint32_t)(128 - format.bias - format.mantissa_bits) << 23);
        return bl_f32_from_bits(sign |
                                bl_f32_bits(bl_mul_f32(bl_int_to_f32((int32_t)magnitude), step)));
    }
    // Line the mantissa up with a float's, and change the bias.
    const uint32_t lined_up = magnitude << (23 - format.mantissa_bits);
    return bl_f32_from_bits(sign | (lined_up + ((uint32_t)(127 - format.bias) << 23)));
}
//! [decode]

/** @cond INTERNAL */

//! [position]
// Where a magnitude falls among a format's codes, as if the exponent had no upper limit.
typedef struct bl_internal_position {
    uint32_t code;     // The code at or below it,
    uint32_t fraction; // and how far it is toward the next, in 2^32ths.
    bool is_odd;       // Whether that code's significand is odd.
} bl_internal_position;

BL_INLINE bl_internal_position bl_internal_locate(float x, bl_narrow format) {
    // Take |x| apart as significand * 2^(exponent - 23).
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    const bool is_subnormal = magnitude < 0x00800000;
    const int exponent = (int)(magnitude >> 23) - 127;
    const uint32_t significand = is_subnormal ? magnitude << 1 : (magnitude & 0x7FFFFF) | 0x800000;

    // Below the format's least exponent the step stops shrinking, so more bits are dropped.
    const int least = format.is_scale ? -format.bias : 1 - format.bias;
    const int kept_exponent = exponent > least ? exponent : least;
    const int dropped = 23 - format.mantissa_bits + (kept_exponent - exponent);
    const uint64_t steps = dropped < 64 ? (uint64_t)significand << 32 >> dropped : 0;

    // The significand's leading 1 adds one to the exponent field, as a subnormal's 0 does not.
    bl_internal_position position;
    position.code =
        ((uint32_t)(kept_exponent - least) << format.mantissa_bits) + (uint32_t)(steps >> 32);
    position.fraction = (uint32_t)steps;
    position.is_odd = steps >> 32 & 1;
    return position;
}
//! [position]

//! [finish]
// Turns a rounded magnitude into a code: deals with the sign, NaN and overflow.
BL_INLINE uint32_t bl_internal_finish(float x, uint32_t code, bl_narrow format, bool saturate) {
    const uint32_t sign = bl_f32_bits(x) >> 31;
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    if (magnitude > 0x7F800000)
        return bl_narrow_nan_code(format);
    if (format.is_scale) {
        if (sign || magnitude == 0)
            return saturate ? 0 : bl_narrow_nan_code(format);
        code -= code > 0; // With no code spent on zero, the rest move down.
    }
    // The code after the largest value is infinity or NaN, if the format has either.
    const uint32_t limit =
        bl_narrow_max_code(format) + (!saturate && format.specials != BL_SPECIALS_NONE);
    return sign << (format.exponent_bits + format.mantissa_bits) | (code < limit ? code : limit);
}
//! [finish]

//! [nearest]
BL_INLINE uint32_t bl_internal_nearest(float x, bl_narrow format) {
    const bl_internal_position at = bl_internal_locate(x, format);
    const uint32_t half = UINT32_C(1) << 31;
    return at.code + (at.fraction > half || (at.fraction == half && at.is_odd));
}
//! [nearest]

/** @endcond */

//! [encode]
/**
 * The code nearest to @p x. Overflow and infinity give the largest finite value. In e8m0, zero and
 * negative values give the smallest. It takes about 25 integer operations, or one instruction where
 * the GPU knows the format: FP8 from sm_89 on.
 */
BL_INLINE uint32_t bl_narrow_encode(float x, bl_narrow format) {
#ifdef __CUDA_ARCH__
    if (bl_internal_gpu_converts(format))
        return bl_internal_gpu_encode(x, 0.0f, format);
#endif
    return bl_internal_finish(x, bl_internal_nearest(x, format), format, true);
}

/**
 * As bl_narrow_encode(), but overflow gives infinity where the format has one, otherwise NaN where
 * it has one, as in ml_dtypes. In e8m0, zero and negative values give NaN.
 */
BL_INLINE uint32_t bl_narrow_encode_nonsaturating(float x, bl_narrow format) {
    return bl_internal_finish(x, bl_internal_nearest(x, format), format, false);
}
//! [encode]

//! [stochastic]
/**
 * As bl_narrow_encode(), but picks either neighbour of @p x, so that on average it is right.
 *
 * The magnitude goes up if its distance from the lower neighbour, as a fraction of the gap cut to
 * 32 bits, plus `random / 2^32` reaches 1. So a @p random of 0 rounds toward zero.
 */
BL_INLINE uint32_t bl_narrow_encode_stochastic(float x, bl_narrow format, uint32_t random) {
    const bl_internal_position at = bl_internal_locate(x, format);
    return bl_internal_finish(x, at.code + (at.fraction > UINT32_MAX - random), format, true);
}
//! [stochastic]

//! [magic]
/**
 * The same code as bl_narrow_encode() in half the operations, by chapter 4's trick. It is for
 * formats with at most 5 exponent bits: all but bf16 and e8m0.
 */
BL_INLINE uint32_t bl_narrow_encode_magic(float x, bl_narrow format) {
    const uint32_t largest = bl_f32_bits(bl_narrow_decode(bl_narrow_max_code(format), format));
    const uint32_t least = (uint32_t)(128 - format.bias) << 23; // The smallest normal value.
    const int dropped = 23 - format.mantissa_bits;

    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    const uint32_t held = magnitude < largest ? magnitude : largest;
    const uint32_t exponent = (held > least ? held : least) & 0x7F800000;
    // This magic number's last bit weighs one step of the format at that exponent.
    const uint32_t magic = exponent + ((uint32_t)dropped << 23);
    const float sum = bl_add_f32(bl_f32_from_bits(held), bl_f32_from_bits(magic));
    const uint32_t code = ((exponent - least) >> dropped) + (bl_f32_bits(sum) - magic);

    const uint32_t sign = bl_f32_bits(x) >> 31 << (format.exponent_bits + format.mantissa_bits);
    return magnitude > 0x7F800000 ? bl_narrow_nan_code(format) : sign | code;
}
//! [magic]

/** @} */

#endif
