#include <bitlane/status.h>

BL_API bl_status pack_image(uint32_t *words, const uint8_t *grey, size_t n);
