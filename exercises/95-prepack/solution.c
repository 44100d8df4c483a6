// The nibbles must be weights 0, 2, 4, 6, 1, 3, 5 and 7. So the bytes' low nibbles are weights 0,
// 4, 1 and 5, and their high nibbles 2, 6, 3 and 7. While each weight still has a byte to itself, a
// permute can fetch either four. The selection then drops the copies of the sign that fill a
// negative byte.
//
// Within four bits, adding 8 is flipping the top bit, and XOR carries nothing into a neighbour.

#include "given.h"

uint32_t prepack(uint32_t first, uint32_t second) {
    const uint32_t lows = bl_permute_bytes(first, second, 0x5140);
    const uint32_t highs = bl_permute_bytes(first, second, 0x7362);
    return bl_select_bits(0x0F0F0F0F, lows, highs << 4) ^ 0x88888888;
}
