#include <bitlane/status.h>

BL_API bl_status mx_encode(uint8_t *codes, uint8_t *scales, const float *x, size_t blocks);
