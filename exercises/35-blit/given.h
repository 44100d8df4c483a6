#include <bitlane/status.h>

BL_API bl_status blit(float *dst, size_t dst_pitch, const float *src, size_t src_pitch,
                      size_t width, size_t height);
