// Shrink a cache from FP8 to FP4
//
// A model keeps what it has read in a cache of e4m3 codes, none of them NaN. To make room, convert
// the older part to e2m1, with a float scale for each group of 32. For each group g, and each value
// x in it, in floats:
//
//     scales[g] = (the group's largest magnitude) / 6
//     gain      = 1 / scales[g], or 0 if the scale is 0
//     code      = the e2m1 code of x * gain, two to a byte, the earlier in the low nibble
//
// Each thread takes eight neighbouring values, so a group is 4 lanes, and a warp does eight groups.
// The last warp may have fewer. All three arrays are aligned to 16 bytes.
//
// Budget for each warp: one load, two stores, and two shuffles that all its groups make together.
// No atomics or shared memory. Convert in pairs, with formats such as bl_narrow_format(BL_E4M3).
// The library's functions for one narrow float are not allowed.

#include "given.h"

#include <bitlane/kernel.h>

enum { GROUP = 32, EACH = 8, LANES = GROUP / EACH };

__global__ void shrink_kernel(uint8_t *fp4, float *scales, const uint8_t *fp8, size_t groups) {
    // TODO
}

bl_status shrink(uint8_t *fp4, float *scales, const uint8_t *fp8, size_t groups) {
    const unsigned warps = (unsigned)((groups * LANES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(shrink_kernel, warps, BL_WARP_SIZE, NULL, fp4, scales, fp8, groups);
}
