// Quantise to an MX format at full width
//
// In the MX formats, each block of 32 narrow floats shares a power of two. Write the kernel that
// encodes finite floats so, with elements of the format PARAM_FORMAT, whose largest value lies
// between 2^TOP and 2^(TOP + 1). For each block b, and each i in it:
//
//     scales[b] = floor(log2(the largest magnitude)) - TOP + 127, but at least 0; zeros give 0
//     codes[i]  = bl_narrow_encode(x[i] / 2^(scales[b] - 127)), one to a byte
//
// Each thread takes four neighbouring values, so a block is 8 lanes, and a warp does four blocks.
// The last warp may have fewer. All three arrays are aligned to 16 bytes.
//
// Budget for each warp: one load, two stores, three shuffles, and no atomics or shared memory.

#include "given.h"

#include <bitlane/kernel.h>

enum { TOP = PARAM_TOP, EACH = 4, LANES = BL_BLOCK / EACH };

__global__ void mx_kernel(uint8_t *codes, uint8_t *scales, const float *x, size_t blocks) {
    const bl_narrow format = bl_narrow_format(PARAM_FORMAT);
    // TODO
    (void)format;
}

bl_status mx_encode(uint8_t *codes, uint8_t *scales, const float *x, size_t blocks) {
    const unsigned warps = (unsigned)((blocks * LANES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(mx_kernel, warps, BL_WARP_SIZE, NULL, codes, scales, x, blocks);
}
