// The look-up that MXFP4 and NVFP4 share: from e2m1 codes to bl_mxfp4_integer(), plus a bias.
#ifndef BITLANE_KERNELS_FORMATS_E2M1_H
#define BITLANE_KERNELS_FORMATS_E2M1_H

#include "eights.h"

//! [lookup]
enum { E2M1_BIAS = 12 }; // So that no integer is negative.

// The integers of four consecutive codes, a byte each. The compiler works this out.
BL_DEVICE uint32_t e2m1_table(uint32_t first_code) {
    uint32_t table = 0;
    BL_UNROLL
    for (uint32_t i = 0; i < 4; i++)
        table |= (uint32_t)(bl_mxfp4_integer(first_code + i) + E2M1_BIAS) << 8 * i;
    return table;
}

// The integers of the four codes in the low half of `codes`. `flipped` has the opposite signs.
BL_DEVICE uint32_t e2m1_lookup(uint32_t codes, uint32_t flipped) {
    const uint32_t positive = bl_permute_bytes(kept(e2m1_table(0)), e2m1_table(4), codes);
    const uint32_t negative = bl_permute_bytes(kept(e2m1_table(8)), e2m1_table(12), flipped);
    return positive + negative;
}
//! [lookup]

// word >> 16. Shifts queue for the same unit as permutes, and a dot product does not.
BL_DEVICE uint32_t upper_half(uint32_t word) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    return __dp2a_lo(word, 0x0100u, 0u);
#else
    return word >> 16;
#endif
}

// A word's eight integers, in the order of its nibbles: low, high, low, high and so on.
BL_DEVICE eight_bytes e2m1_zipped(uint32_t codes) {
    const uint32_t flipped = codes ^ 0x88888888;
    return {e2m1_lookup(codes, flipped), e2m1_lookup(upper_half(codes), upper_half(flipped))};
}

BL_DEVICE eight_bytes zip(eight_bytes eight) {
    return {bl_permute_bytes(eight.low, eight.high, 0x5140),
            bl_permute_bytes(eight.low, eight.high, 0x7362)};
}

BL_DEVICE eight_bytes unzip(eight_bytes eight) {
    return {bl_permute_bytes(eight.low, eight.high, 0x6420),
            bl_permute_bytes(eight.low, eight.high, 0x7531)};
}

#endif
