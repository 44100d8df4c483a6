#include <bitlane/round.h>

float decode_channel(uint32_t code);
