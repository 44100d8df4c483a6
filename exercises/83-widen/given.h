#include <bitlane/lyse.h>

float widen(uint32_t code);
