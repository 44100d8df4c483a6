/**
 * @file
 * @brief Chapter 7: the two 16-bit floats, f16 and bf16.
 */
#ifndef BITLANE_HALF_H
#define BITLANE_HALF_H

#include <bitlane/round.h>

/**
 * @defgroup half 7a. Floats of 16 bits
 * @brief Convert f16 and bf16, held as their 16 bits, to and from float.
 *
 * Encoding follows IEEE 754: ties go to even, and overflow gives infinity. Every NaN encodes as
 * 0x7FFF, as on the GPU. Decoding is exact, and a NaN decodes to some NaN. Each conversion is one
 * instruction on a recent GPU, and about ten on the host.
 * @{
 */

/** The largest finite f16. */
#define BL_F16_MAX 65504.0f

//! [shift_even]
/** `bits / 2^shift`, rounded to nearest with ties to even, for bits < 2^31 and 1 <= shift <= 31. */
BL_INLINE uint32_t bl_shift_to_even(uint32_t bits, int shift) {
    // Just under a half never carries a tie. An odd result's last bit makes up the difference.
    const uint32_t under_half = (UINT32_C(1) << (shift - 1)) - 1;
    return (bits + under_half + (bits >> shift & 1)) >> shift;
}
//! [shift_even]

//! [f16_from_f32]
/** The f16 nearest to @p x. */
BL_INLINE uint16_t bl_f16_from_f32(float x) {
#ifdef __CUDA_ARCH__
    uint16_t half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
#else
    const uint32_t sign = bl_f32_bits(x) >> 16 & 0x8000;
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    if (magnitude > 0x7F800000)
        return 0x7FFF;
    if (magnitude >= bl_f32_bits(65536.0f))
        return (uint16_t)(sign | 0x7C00);
    // Below 2^-14, an f16 is just a count of steps of 2^-24.
    if (magnitude < bl_f32_bits(0x1p-14f))
        return (uint16_t)(sign | (uint32_t)bl_round_f32(bl_mul_f32(bl_abs_f32(x), 0x1p24f)));
    // Change the bias from 127 to 15 and drop 13 bits. A carry runs on into the exponent.
    return (uint16_t)(sign | bl_shift_to_even(magnitude - ((127 - 15) << 23), 13));
#endif
}
//! [f16_from_f32]

//! [f16_to_f32]
/** The value of the f16 whose bits are @p half. */
BL_INLINE float bl_f16_to_f32(uint16_t half) {
#ifdef __CUDA_ARCH__
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(half));
    return x;
#else
    const uint32_t sign = (uint32_t)(half & 0x8000) << 16;
    const uint32_t magnitude = half & 0x7FFFu;
    if (magnitude > 0x7C00)
        return bl_f32_from_bits(0x7FFFFFFF);
    if (magnitude == 0x7C00)
        return bl_f32_from_bits(sign | 0x7F800000);
    if (magnitude < 0x0400)
        return bl_f32_from_bits(sign | bl_f32_bits(bl_mul_f32((float)magnitude, 0x1p-24f)));
    return bl_f32_from_bits(sign | ((magnitude << 13) + ((127 - 15) << 23)));
#endif
}
//! [f16_to_f32]

//! [bf16]
/** The bf16 nearest to @p x. */
BL_INLINE uint16_t bl_bf16_from_f32(float x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    uint16_t half;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
#else
    const uint32_t sign = bl_f32_bits(x) >> 16 & 0x8000;
    const uint32_t magnitude = bl_f32_bits(x) & 0x7FFFFFFF;
    // Rounding a NaN's payload could turn it into infinity.
    return (uint16_t)(magnitude > 0x7F800000 ? 0x7FFF : sign | bl_shift_to_even(magnitude, 16));
#endif
}

/** The value of the bf16 whose bits are @p half. */
BL_INLINE float bl_bf16_to_f32(uint16_t half) {
    return bl_f32_from_bits((uint32_t)half << 16);
}
//! [bf16]

/** @cond INTERNAL */

// The conversions can saturate by themselves from sm_80 on, and toolkits know of it from 12.1.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 &&                                              \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1201
#define BL_INTERNAL_GPU_SATURATES
#endif

/** @endcond */

/** As bl_f16_from_f32(), but overflow and infinity give the largest finite value. */
BL_INLINE uint16_t bl_f16_saturate_f32(float x) {
#ifdef BL_INTERNAL_GPU_SATURATES
    uint16_t half;
    asm("cvt.rn.satfinite.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
#else
    const uint16_t half = bl_f16_from_f32(x);
    return (uint16_t)(half - ((half & 0x7FFF) == 0x7C00)); // It is the code before infinity.
#endif
}

/** As bl_bf16_from_f32(), but overflow and infinity give the largest finite value. */
BL_INLINE uint16_t bl_bf16_saturate_f32(float x) {
#ifdef BL_INTERNAL_GPU_SATURATES
    uint16_t half;
    asm("cvt.rn.satfinite.bf16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
#else
    const uint16_t half = bl_bf16_from_f32(x);
    return (uint16_t)(half - ((half & 0x7FFF) == 0x7F80));
#endif
}

/** @} */

#endif
