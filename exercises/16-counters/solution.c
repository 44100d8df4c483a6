// One 32-bit addition adds all the counters, if only no carry crosses from one to the next. So
// make room: without their top bits, two counters cannot overflow, and the carry from below comes
// to rest in the top bit's place. The true top bit is that carry plus the two top bits, and an
// addition whose carry nobody wants is an exclusive or.
//
// This is called SWAR, SIMD within a register. bl_pack8() and bl_unpack8() work the same way.

#include "given.h"

uint32_t add_counters(uint32_t a, uint32_t b) {
    const uint32_t tops = PARAM_TOPS;
    const uint32_t rest = ~tops;
    const uint32_t low_sum = (a & rest) + (b & rest);
    return low_sum ^ ((a ^ b) & tops);
}
