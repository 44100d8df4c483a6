#include <bitlane/lyse.h>

int32_t to_subpixels(float x);
