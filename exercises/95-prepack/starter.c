// Pack eight weights for a fast kernel
//
// A quantiser has left its weights as signed bytes, each from -8 to 7. `first` has weights 0 to 3,
// from its low byte up, and `second` has 4 to 7. The kernel that will use them calls
//
//     bl_u4_to_f16x2(pairs, word, 8);
//
// and needs weights 0 and 1 in pairs[0], weights 2 and 3 in pairs[1], and so on, with the earlier
// one in the low half. Return the word that gives it that.
//
// Budget: 6 operators, and no loops or branches. Constants are free, and so are bl_permute_bytes()
// and bl_select_bits(). The library's functions that pack or interleave are not allowed.

#include "given.h"

uint32_t prepack(uint32_t first, uint32_t second) {
    // TODO
    return 0;
}
