// The first bug: -3 is 1111 1101 in a byte, and those four leading ones land on the high element.
// A value must be cut to its width before it joins others. The high one needs no mask, since the
// cast drops what the shift pushes past bit 7.
//
// The second: n / 2 rounds down, so an odd count lost its last element. Pairing that one with a
// zero stores it, clears the spare bits, and reads nothing past the end.

#include "given.h"

void pack_pairs(uint8_t *packed, const int8_t *values, size_t n) {
    for (size_t i = 0; i < n; i += 2) {
        const uint8_t low = (uint8_t)values[i];
        const uint8_t high = (uint8_t)(i + 1 < n ? values[i + 1] : 0);
        packed[i / 2] = (uint8_t)(high << 4 | (low & 0xF));
    }
}
