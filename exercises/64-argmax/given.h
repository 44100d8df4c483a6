#include <bitlane/status.h>

BL_API bl_status classify(int32_t *labels, const double *scores, size_t rows);
