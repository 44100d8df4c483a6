#include <bitlane/status.h>

BL_API bl_status delta_encode(int32_t *deltas, const int32_t *samples, unsigned warps);
