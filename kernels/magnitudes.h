// Finds the largest of some magnitudes, as every encoder that chooses a scale must.
#ifndef BITLANE_KERNELS_MAGNITUDES_H
#define BITLANE_KERNELS_MAGNITUDES_H

#include <bitlane/kernel.h>

// The larger of a magnitude and |x|, if x is finite. Zero times infinity is NaN, and fmaxf() passes
// over NaN, so this takes two instructions.
BL_DEVICE float larger_finite(float magnitude, float x) {
    return fmaxf(magnitude, fabsf(__fmaf_rn(x, 0.0f, x)));
}

BL_DEVICE float larger(float a, float b) {
    return fmaxf(a, b);
}

// The largest of a whole warp's magnitudes, for every lane. None may be NaN.
BL_DEVICE float warp_largest(float magnitude) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 // Their bits sort as they do.
    return bl_f32_from_bits(__reduce_max_sync(BL_ALL_LANES, bl_f32_bits(magnitude)));
#else
    return bl_group_reduce(BL_ALL_LANES, magnitude, larger, BL_WARP_SIZE);
#endif
}

#endif
