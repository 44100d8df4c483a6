#include <bitlane/half.h>

uint8_t to_e4m3(float x, bool saturate);
