#include <bitlane/status.h>

BL_API bl_status pass_stamps(uint64_t *out, const uint64_t *in);
BL_API bl_status pass_readings(double *out, const double *in);
