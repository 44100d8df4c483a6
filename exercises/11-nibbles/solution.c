// Every read of a packed element has the same four steps: find the byte, shift the element down,
// mask off its neighbours, and extend the sign.
//
// The last step needs no branch. Bit 3 should weigh -8, but weighs +8 in `raw`. Flipping it and
// subtracting 8 leaves a clear bit worth 8 - 8 = 0, and a set bit worth 0 - 8 = -8.

#include "given.h"

int weight_at(const uint8_t *weights, size_t i) {
    const int raw = weights[i / 2] >> (i % 2 * 4) & 0xF;
    return (raw ^ 8) - 8;
}
