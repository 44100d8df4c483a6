// The codes of one vector of floats or doubles, packed into words.
#ifndef BITLANE_KERNELS_CODES_H
#define BITLANE_KERNELS_CODES_H

#include "convert.h"

// The reals in a vector.
enum { FLOATS = VECTOR / sizeof(float), DOUBLES = VECTOR / sizeof(double) };

//! [pack_codes]
// Packs the low `bits` of each of n codes, which together fill whole bytes.
BL_DEVICE void pack_codes(uint32_t *out, const uint32_t *codes, unsigned n, unsigned bits,
                          element_group group) {
    uint64_t packed = 0;
    BL_UNROLL
    for (unsigned j = 0; j < n; j++)
        packed |= (uint64_t)(codes[j] & bl_low_mask((int)bits)) << j * bits;
    if (bits % 8 != 0 && group.count < n) // The last byte's spare bits must be zero.
        packed &= bl_low_mask((int)(group.count * bits));
    bl_lyse(out, &packed, n * bits / 8);
}
//! [pack_codes]

// Code j, in the low bits of a word, with junk above.
BL_DEVICE uint32_t code_at(const uint32_t *in, unsigned j, unsigned bits) {
    return in[j * bits / 32] >> j * bits % 32;
}

#endif
