// Pad an image's rows
//
// An image has pixels of PARAM_PIXEL bytes. So that wide loads work on every row and not only on
// the first, each row must start at a multiple of PARAM_ALIGN bytes. Return the pitch, which is the
// distance in bytes from one row to the next: the least such multiple that holds `width` pixels.
// It may exceed 32 bits, but it always fits a size_t.
//
// Budget: at most 6 operators, and no division, remainder, loop, branch or library function.

#include "given.h"

size_t pitch_for(size_t width) {
    // TODO
    return 0;
}
