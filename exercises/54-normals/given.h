#include <bitlane/fixed.h>
#include <bitlane/subbyte.h>

uint32_t pack_normal(const float normal[3]);
void unpack_normal(float normal[3], uint32_t word);
