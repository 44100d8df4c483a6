// The fast kernels take a block of 32 elements as four eights. Eight k is elements 4k..4k+3 and
// 4k+16..4k+19, which in a 4-bit format are the low and the high nibbles of word k:
//
//     element    0..3  4..7  8..11  12..15    16..19  20..23  24..27  28..31
//     eight      0     1     2      3         0       1       2       3
//                `-------- low --------'      `----------- high -----------'
//
// Those kernels have the block's type as a blank. A format's file here gives them these, for it:
//
//     block_step(block)                           what one unit of its integers is worth
//     block_bias(block)                           what to subtract from each, to count those units
//     block_integers(block, q, k)                 eight k's integers, from its bytes `q` as words
//     encode_eight(block, k, low, high, extreme)  writes eight k, and with eight 0 the scale
#ifndef BITLANE_KERNELS_FORMATS_EIGHTS_H
#define BITLANE_KERNELS_FORMATS_EIGHTS_H

#include "../stage.h"

// An eight's integers, a signed byte each.
typedef struct eight_bytes {
    uint32_t low, high;
} eight_bytes;

// An instruction takes only one constant, and the compiler would load a second afresh each time.
// Adding a zero that it cannot see keeps it in a register. Our blocks of threads have no depth.
BL_DEVICE uint32_t kept(uint32_t constant) {
    return constant + threadIdx.z;
}

#endif
