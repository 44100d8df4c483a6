// A multiple of a power of two ends in zeros, so clearing the low bits rounds down. Adding one less
// than the alignment first carries every number that is not yet a multiple past the next one.
//
// The mask must be as wide as the size. With an unsigned int, ~ gives only 32 bits, and the & then
// clears the top half too. cudaMallocPitch() pads its rows in this way, for this reason.

#include "given.h"

size_t pitch_for(size_t width) {
    const size_t low_bits = PARAM_ALIGN - 1;
    return (width * PARAM_PIXEL + low_bits) & ~low_bits;
}
