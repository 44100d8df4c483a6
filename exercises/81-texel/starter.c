// Decode a texture's small float
//
// Games keep bright colours in 32 bits a pixel by giving each channel a small float with no sign.
// (The usual format has two of 11 bits and one of 10.) Here a channel has a 5-bit exponent field e,
// above a PARAM_MANTISSA-bit mantissa m. With f = m / 2^PARAM_MANTISSA, it stands for
//
//     e = 0         f * 2^-14
//     e = 1 to 30   (1 + f) * 2^(e - 15)
//     e = 31        infinity if m is 0, and otherwise NaN (any will do)
//
// Return its value. The code has no bits above the exponent. The library's decoders are not
// allowed, and nor are ldexpf() and its kin: build the float from bits.

#include "given.h"

enum { MANTISSA = PARAM_MANTISSA };

float decode_channel(uint32_t code) {
    // TODO
    return 0;
}
