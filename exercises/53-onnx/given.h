#include <bitlane/round.h>

int8_t quantize(float x, float scale, int zero_point);
