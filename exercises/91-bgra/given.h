#include <bitlane/packed.h>

void to_rgb(uint32_t rgb[3], const uint32_t pixels[4]);
