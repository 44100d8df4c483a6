#include <bitlane/status.h>

BL_API bl_status multiply(float *y, const uint16_t *matrix, const uint16_t *x, unsigned rows,
                          unsigned cols, unsigned batch);
