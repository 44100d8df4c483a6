// Q4_0 for the fast kernels: see eights.h.
#ifndef BITLANE_KERNELS_FORMATS_Q4_0_H
#define BITLANE_KERNELS_FORMATS_Q4_0_H

#include "eights.h"

//! [format]
BL_DEVICE float block_step(const bl_q4_0 *block) {
    return bl_block_step(block->scale);
}

BL_DEVICE int32_t block_bias(const bl_q4_0 *) {
    return 8;
}

BL_DEVICE eight_bytes split_nibbles(uint32_t word) {
    const eight_bytes eight = {word & 0x0F0F0F0F, word >> 4 & 0x0F0F0F0F};
    return eight;
}

BL_DEVICE eight_bytes block_integers(const bl_q4_0 *, const uint32_t *q, unsigned k) {
    return split_nibbles(q[k]);
}
//! [format]

//! [signed]
// In the upper half of a byte, a nibble with its top bit flipped is 16 times the nibble less 8.
BL_DEVICE eight_bytes signed_eight(const bl_q4_0 *, const uint32_t *q) {
    const uint32_t tops = kept(0x80808080);
    const eight_bytes eight = {(q[0] << 4 & 0xF0F0F0F0) ^ tops, (q[0] & 0xF0F0F0F0) ^ tops};
    return eight;
}
//! [signed]

BL_DEVICE float signed_unit(const bl_q4_0 *) {
    return 1.0f / 16;
}

BL_DEVICE void encode_eight(bl_q4_0 *block, unsigned k, const float *low, const float *high,
                            float extreme) {
    const bl_block_scale scale = bl_q4_0_scale(extreme);
    uint32_t word = 0;
    BL_UNROLL
    for (int j = 0; j < 4; j++)
        word |= (bl_q4_0_quantize(low[j], scale.inverse) | bl_q4_0_quantize(high[j], scale.inverse)
                                                               << 4)
                << 8 * j;
    bl_store_words_by(&block->q[4 * k], &word, 4, 2);
    if (k == 0)
        bl_vector_store(block->scale, &scale.stored, 2);
}

#endif
