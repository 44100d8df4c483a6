#include <bitlane/status.h>

BL_API bl_status relabel(uint32_t *map, const uint32_t *cells, const uint8_t *labels, unsigned n);
