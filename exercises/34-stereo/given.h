#include <bitlane/status.h>

BL_API bl_status split_stereo(int16_t *left, int16_t *right, const int16_t *samples, size_t n);
