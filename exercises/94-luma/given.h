#include <bitlane/packed.h>

uint32_t luma(uint32_t pixel);
