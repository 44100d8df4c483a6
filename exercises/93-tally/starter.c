// Count seven votes on 32 questions at once
//
// Seven sensors each watch the same 32 doors. Bit i of votes[s] is 1 if sensor s sees door i open.
// For each door, count the sensors that do. A count is 0 to 7, so it has three bits: put its ones
// in bit i of count[0], its twos in bit i of count[1], and its fours in bit i of count[2].
//
// Think of how you add a column of binary digits. Three bits of equal worth add up to two bits: one
// of that worth, and a carry of twice as much. Each of those is a function of three inputs.
//
// Budget: compute with BL_LOGIC3() alone; eight calls are enough. No operators but in constants,
// and no loops or branches.

#include "given.h"

void tally(uint32_t count[3], const uint32_t votes[7]) {
    // TODO
}
