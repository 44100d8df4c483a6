#include <bitlane/blocks.h>

void encode_block(bl_q4_0 *block, const float *x);
