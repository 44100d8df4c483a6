#include <bitlane/status.h>

BL_API bl_status quantize_rows(int8_t *q, float *peaks, const float *x, size_t rows, size_t cols);
