// The first bug: / and % round toward zero, so one step back from bit 0 gave a negative bit in the
// same byte. Positions need division that rounds down. In two's complement, & 7 is that remainder
// for either sign, and once it is taken away the division is exact and has nothing to round.
//
// The second: an int counts 2^31 bits, which is only 256 MiB. A count of bits needs 64 bits long
// before a count of bytes does.

#include "given.h"

enum { BITS = PARAM_BITS };

position seek(position from, int64_t samples) {
    const int64_t bits = from.bit + samples * BITS;
    const int bit = (int)(bits & 7);
    return (position){from.byte + (bits - bit) / 8, bit};
}
