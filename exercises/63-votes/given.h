#include <bitlane/status.h>

BL_API bl_status count_votes(uint32_t *totals, const uint32_t *votes, unsigned n);
