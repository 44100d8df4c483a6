// Encode telephone audio as an 8-bit float
//
// Telephone networks send each sample as a mu-law byte: a sign s, a 3-bit exponent e and a
// 4-bit mantissa m, from the top down. In place of subnormals it has an offset. To encode a sample:
//
//     s = 1 if it is negative
//     v = its magnitude, limited to 32635, plus 132; so the top bit of v is one of bits 7 to 14
//     e = the position of that top bit, less 7
//     m = the next four bits of v; the rest are cut off
//
// The byte is sent with every bit inverted. Decoding gives the middle of the range that was cut:
// v is a 1, the four bits of m and another 1, shifted left by e + 2. Then undo the offset and sign.
//
// Write both, with no loop, table or count of leading zeros. A conversion to float finds a top bit.

#include "given.h"

uint8_t mulaw_encode(int16_t sample) {
    // TODO
    return 0;
}

int16_t mulaw_decode(uint8_t byte) {
    // TODO
    return 0;
}
