// Add a word of small counters at once
//
// A 32-bit word holds PARAM_COUNT counters of PARAM_BITS bits. Return the word in which each
// counter is the sum of its two counterparts in a and b. A counter wraps from PARAM_MAX to 0, and
// must not disturb its neighbour when it does.
//
// Budget: at most 8 operators, such as + & ^ ~ and <<. Each one that you write counts; = and
// constants are free. No loops, branches, arrays or library functions (bl_...).

#include "given.h"

uint32_t add_counters(uint32_t a, uint32_t b) {
    // TODO
    return 0;
}
