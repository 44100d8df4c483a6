#include <bitlane/lyse.h>

float to_noise(uint32_t random);
