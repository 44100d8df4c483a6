#include <bitlane/status.h>

enum { JOINTS = 16 };

BL_API bl_status integrate(int32_t *positions, const int8_t *steps, unsigned n);
