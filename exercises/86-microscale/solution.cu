// Only the exponent of the largest magnitude matters, and that is the largest of the exponent
// fields. It has e8m0's own bias, so the scale is one subtraction away, with no logarithm to round
// the wrong way. The reciprocal of a power of two is exact, and can be built from bits too.
//
// Four values a lane make the load 16 bytes wide and the store a whole word, and leave only three
// rounds of shuffles. Xor gives all eight lanes the result, so none is spent on a broadcast.
//
// The largest value may still scale to more than the format holds, since that ends short of
// 2^(TOP + 1). This is why the MX formats need a saturating encoder.

#include "given.h"

#include <bitlane/kernel.h>

enum { TOP = PARAM_TOP, EACH = 4, LANES = BL_BLOCK / EACH };

__global__ void mx_kernel(uint8_t *codes, uint8_t *scales, const float *x, size_t blocks) {
    const bl_narrow format = bl_narrow_format(PARAM_FORMAT);
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t block = thread / LANES;
    float mine[EACH] = {0};
    if (block < blocks)
        bl_vector_load(mine, x + thread * EACH, sizeof mine);

    uint32_t field = 0;
    BL_UNROLL
    for (int k = 0; k < EACH; k++)
        field = max(field, bl_f32_bits(mine[k]) >> 23 & 0xFF);
    for (int flip = 1; flip < LANES; flip *= 2)
        field = max(field, bl_shuffle_xor(BL_ALL_LANES, field, flip, LANES));
    if (block >= blocks)
        return;

    const uint32_t scale = field > TOP ? field - TOP : 0;
    const float inverse = bl_f32_from_bits((254 - scale) << 23);
    uint32_t word = 0;
    BL_UNROLL
    for (int k = 0; k < EACH; k++)
        word |= bl_narrow_encode(mine[k] * inverse, format) << 8 * k;
    bl_vector_store(codes + thread * EACH, &word, sizeof word);
    if (thread % LANES == 0)
        scales[block] = (uint8_t)scale;
}

bl_status mx_encode(uint8_t *codes, uint8_t *scales, const float *x, size_t blocks) {
    const unsigned warps = (unsigned)((blocks * LANES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(mx_kernel, warps, BL_WARP_SIZE, NULL, codes, scales, x, blocks);
}
