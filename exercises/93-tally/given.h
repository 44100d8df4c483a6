#include <bitlane/packed.h>

void tally(uint32_t count[3], const uint32_t votes[7]);
