#include <bitlane/status.h>

BL_API bl_status unmask(uint8_t *data, size_t n, uint32_t key);
