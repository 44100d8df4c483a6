#include <bitlane/status.h>

BL_API bl_status encode_depth(uint16_t *units, const float *metres, size_t n);
