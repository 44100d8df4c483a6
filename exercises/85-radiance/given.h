#include <bitlane/fixed.h>

uint32_t pack_colour(float red, float green, float blue);
