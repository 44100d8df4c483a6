// MXFP4 for the fast kernels: see eights.h.
#ifndef BITLANE_KERNELS_FORMATS_MXFP4_H
#define BITLANE_KERNELS_FORMATS_MXFP4_H

#include "eights.h"

BL_DEVICE float block_step(const bl_mxfp4 *block) {
    return bl_mxfp4_step(block->scale);
}

BL_DEVICE int32_t block_bias(const bl_mxfp4 *) {
    return 0;
}

//! [lookup]
// The integers of four consecutive e2m1 codes, a byte each. The compiler works this out.
BL_DEVICE uint32_t e2m1_table(uint32_t first_code) {
    uint32_t table = 0;
    BL_UNROLL
    for (uint32_t i = 0; i < 4; i++)
        table |= ((uint32_t)bl_mxfp4_integer(first_code + i) & 0xFF) << 8 * i;
    return table;
}

// The integers of the four codes in the low half of `codes`. __byte_perm() picks four bytes from a
// table of eight, by a nibble each.
BL_DEVICE uint32_t e2m1_lookup(uint32_t codes) {
    const uint32_t positive = __byte_perm(e2m1_table(0), e2m1_table(4), codes & 0x7777);
    const uint32_t negative = __byte_perm(e2m1_table(8), e2m1_table(12), codes & 0x7777);
    return __byte_perm(positive, negative, 0x3210 | (codes & 0x8888) >> 1);
}
//! [lookup]

BL_DEVICE eight_bytes block_integers(const bl_mxfp4 *, const uint32_t *q, unsigned k) {
    const uint32_t first = e2m1_lookup(q[k]);
    const uint32_t second = e2m1_lookup(q[k] >> 16);
    const eight_bytes eight = {__byte_perm(first, second, 0x6420),
                               __byte_perm(first, second, 0x7531)};
    return eight;
}

#endif
