#include <bitlane/status.h>

BL_API bl_status nudge(int16_t *weights, const float *steps, const uint32_t *noise, size_t n);
