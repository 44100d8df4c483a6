// The exact product fits in 32 bits, and has twice the bits of fraction. A shift drops the extra
// ones, rounding down for either sign, so we first add whatever makes it round to nearest.
//
// Adding a half would send every tie up. Adding one less than a half sends every tie down. Adding
// the bit that will be lowest after the shift chooses between them: a tie goes up just when it lies
// above an odd number. Then clamp, while there are still bits to see the overflow in.

#include "given.h"

int16_t multiply(int16_t a, int16_t b) {
    enum { FRACTION = PARAM_FRACTION, HALF = 1 << (FRACTION - 1) };
    const int32_t exact = a * b;
    const int32_t odd = exact >> FRACTION & 1;
    const int32_t nearest = (exact + HALF - 1 + odd) >> FRACTION;
    return (int16_t)(nearest > INT16_MAX ? INT16_MAX : nearest < INT16_MIN ? INT16_MIN : nearest);
}
