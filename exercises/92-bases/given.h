#include <bitlane/packed.h>

void spell(uint32_t text[2], uint32_t bases);
