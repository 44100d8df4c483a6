#include <bitlane/packed.h>

uint32_t prepack(uint32_t first, uint32_t second);
