// The dot product has four places and we need three. So a permute puts a second copy of green where
// alpha was, and the two copies share green's weight.
//
// Flipping a byte's top bit takes 128 off it, and leaves it signed. The sum is then short by 128
// times the sum of the weights. That is a constant, so it joins the rounding in the total that the
// dot product starts from, and costs nothing. The whole function is four instructions.

#include "given.h"

enum { RED = PARAM_RED, GREEN = PARAM_GREEN, BLUE = PARAM_BLUE };

uint32_t luma(uint32_t pixel) {
    const uint32_t weights = RED | GREEN / 2 << 8 | BLUE << 16 | (GREEN - GREEN / 2) << 24;
    const int32_t start = 128 * (RED + GREEN + BLUE) + 128;
    const uint32_t colours = bl_permute_bytes(pixel, 0, 0x1210) ^ 0x80808080;
    return (uint32_t)bl_dot4_i8(colours, weights, start) >> 8;
}
