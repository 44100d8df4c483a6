#include <bitlane/status.h>

BL_API bl_status shrink(uint8_t *fp4, float *scales, const uint8_t *fp8, size_t groups);
