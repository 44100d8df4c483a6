// Q8_0 for the fast kernels: see eights.h.
#ifndef BITLANE_KERNELS_FORMATS_Q8_0_H
#define BITLANE_KERNELS_FORMATS_Q8_0_H

#include "eights.h"

BL_DEVICE float block_step(const bl_q8_0 *block) {
    return bl_block_step(block->scale);
}

BL_DEVICE int32_t block_bias(const bl_q8_0 *) {
    return 0;
}

BL_DEVICE eight_bytes block_integers(const bl_q8_0 *, const uint32_t *q, unsigned k) {
    const eight_bytes eight = {q[k], q[k + 4]};
    return eight;
}

BL_DEVICE eight_bytes signed_eight(const bl_q8_0 *format, const uint32_t *q) {
    return block_integers(format, q, 0);
}

BL_DEVICE float signed_unit(const bl_q8_0 *) {
    return 1.0f;
}

BL_DEVICE void encode_eight(bl_q8_0 *block, unsigned k, const float *low, const float *high,
                            float extreme) {
    const bl_block_scale scale = bl_q8_0_scale(extreme);
    eight_bytes words = {0, 0};
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        words.low |= ((uint32_t)bl_q8_0_quantize(low[j], scale.inverse) & 0xFF) << 8 * j;
        words.high |= ((uint32_t)bl_q8_0_quantize(high[j], scale.inverse) & 0xFF) << 8 * j;
    }
    bl_store_words_by(&block->q[4 * k], &words.low, 4, 2);
    bl_store_words_by(&block->q[4 * k + 16], &words.high, 4, 2);
    if (k == 0)
        bl_vector_store(block->scale, &scale.stored, 2);
}

#endif
