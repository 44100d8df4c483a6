#include <bitlane/status.h>

enum { VECTORS = 16, WIDTH = PARAM_WIDTH, PIECES = WIDTH / 16 };

BL_API bl_status compare(int32_t *dots, const int8_t *vectors);
