// The four codes of a byte all lie within an f16's mantissa, so none has to move. Under 1024, the
// code at bit b counts 2^b times over, and a multiplication can take that out. Or, as here, give
// each place its own magic number, 1024 / 2^b, in which bit b is worth exactly 1. What is to be
// subtracted is then the same float with the zero point in the code's place.
//
// The high byte of each half does not fit in the mantissa. One permute brings both of them down.

#include "given.h"

enum { ZERO = PARAM_ZERO, ONE = 0x3C00, MINUS = 0x8000 };

#define TWICE(half) (0x00010001U * (half))
#define MAGIC(bit) (0x6400 - ((bit) << 10))
#define PAIR(codes, bit)                                                                           \
    fma_f16x2(bl_select_bits(TWICE(3 << (bit)), codes, TWICE(MAGIC(bit))), TWICE(ONE),             \
              TWICE(MINUS | MAGIC(bit) | ZERO << (bit)))

static void convert_low_bytes(uint32_t *pairs, uint32_t codes) {
    pairs[0] = PAIR(codes, 0);
    pairs[1] = PAIR(codes, 2);
    pairs[2] = PAIR(codes, 4);
    pairs[3] = PAIR(codes, 6);
}

void to_halves(uint32_t pairs[8], uint32_t word) {
    convert_low_bytes(pairs, word);
    convert_low_bytes(pairs + 4, bl_permute_bytes(word, 0, 0x4341));
}
