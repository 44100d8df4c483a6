#include <bitlane/status.h>

enum { DIMENSIONS = 96, QUERIES = 16 };

BL_API bl_status score(int32_t *scores, const int8_t *documents, const int8_t *queries,
                       unsigned count);
