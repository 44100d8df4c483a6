#include <bitlane/status.h>

BL_API bl_status place_files(uint64_t *offsets, const uint32_t *sizes, unsigned n);
