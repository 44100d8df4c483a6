// The products take a row as spans: the 32 weights that meet one block of a vector. Most formats'
// blocks are one span, and need only what eights.h asks for. A format's file may overload the rest.
#ifndef BITLANE_KERNELS_FORMATS_SPANS_H
#define BITLANE_KERNELS_FORMATS_SPANS_H

#include "eights.h"

template <typename Block> constexpr unsigned SPAN_BYTES = sizeof(Block);
template <typename Block> constexpr unsigned CODE_BYTES = sizeof(Block::q); // Those of the weights.
template <typename Block> constexpr unsigned RUNS = 1; // Equal parts, each with a step of its own.

// A format with an f16 scale also defines signed_eight(), which gives its first eight weights with
// no bias, and signed_unit(), which is what 1 stands for in those.
template <typename Block> constexpr bool HAS_HALF_SCALE = sizeof(Block::scale) == 2;

// Where a span's weights begin, in bytes from the start of its row.
template <typename Block> BL_DEVICE unsigned codes_offset(const Block *, unsigned span) {
    return span * (unsigned)sizeof(Block) + (unsigned)offsetof(Block, q);
}

// What one unit of a run's integers is worth.
template <typename Block> BL_DEVICE float run_step(const Block *row, unsigned span, unsigned) {
    return block_step(row + span);
}

// Which of the vector's eight words meets the low (0) or the high (1) half of eight k.
template <typename Block>
BL_DEVICE unsigned partner_word(const Block *, unsigned k, unsigned half) {
    return k + 4 * half;
}

// A dot product does not mind the order of its terms. So a format may unpack eight k in whatever
// order is cheapest, so long as it puts the vector's eight in that order too.
template <typename Block>
BL_DEVICE eight_bytes unpack_eight(const Block *format, const uint32_t *q, unsigned k) {
    return block_integers(format, q, k);
}

template <typename Block> BL_DEVICE eight_bytes match_eight(const Block *, eight_bytes x) {
    return x;
}

// Minus a format's bias, in every byte. Its dot product with x takes the bias out of a sum.
template <typename Block> BL_DEVICE uint32_t negative_biases(const Block *format) {
    return 0x01010101u * (uint8_t)-block_bias(format);
}

#endif
