// What the kernels need to know about each block format, four elements at a time. They take the
// block's type as a template argument, and these overloads do the rest.
#ifndef BITLANE_KERNELS_BLOCK_FORMATS_H
#define BITLANE_KERNELS_BLOCK_FORMATS_H

#include "stage.h"

// Elements 4k..4k+3 and 4k+16..4k+19 of a block, a byte each: the eight that share four bytes of a
// 4-bit format.
typedef struct block_quarter {
    uint32_t low, high;
} block_quarter;

BL_DEVICE float block_step(const bl_q8_0 *block) {
    return bl_block_step(block->scale);
}

BL_DEVICE float block_step(const bl_q4_0 *block) {
    return bl_block_step(block->scale);
}

BL_DEVICE float block_step(const bl_mxfp4 *block) {
    return bl_mxfp4_step(block->scale);
}

// What to subtract from each of block_integers()'s signed bytes to get a count of steps.
template <typename Block> inline constexpr int32_t block_bias = 0;
template <> inline constexpr int32_t block_bias<bl_q4_0> = 8;

//! [nibbles]
BL_DEVICE block_quarter split_nibbles(uint32_t word) {
    const block_quarter quarter = {word & 0x0F0F0F0F, word >> 4 & 0x0F0F0F0F};
    return quarter;
}
//! [nibbles]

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

// Quarter k of a block's integers, from its bytes `q` as words.
BL_DEVICE block_quarter block_integers(const bl_q8_0 *, const uint32_t *q, unsigned k) {
    const block_quarter quarter = {q[k], q[k + 4]};
    return quarter;
}

BL_DEVICE block_quarter block_integers(const bl_q4_0 *, const uint32_t *q, unsigned k) {
    return split_nibbles(q[k]);
}

BL_DEVICE block_quarter block_integers(const bl_mxfp4 *, const uint32_t *q, unsigned k) {
    const uint32_t first = e2m1_lookup(q[k]);
    const uint32_t second = e2m1_lookup(q[k] >> 16);
    const block_quarter quarter = {__byte_perm(first, second, 0x6420),
                                   __byte_perm(first, second, 0x7531)};
    return quarter;
}

#endif
