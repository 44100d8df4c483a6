#include <bitlane/blocks.h>
#include <bitlane/status.h>

BL_API bl_status quantize(bl_q8_0 *blocks, const float *x, unsigned columns);
BL_API bl_status matvec(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, unsigned rows,
                        unsigned columns);
