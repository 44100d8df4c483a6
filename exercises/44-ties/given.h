#include <bitlane/status.h>

BL_API bl_status scale_all(int32_t *dst, const float *src, size_t n, float gain);
