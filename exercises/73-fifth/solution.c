// The block is two of chapter 1's arrays side by side, one of nibbles and one of single bits.
// Neither straddles a byte, which is the point of splitting them: a kernel can unpack each with
// masks, a word at a time. Note that only the nibbles are interleaved.
//
// The integer is biased, not signed: 0 means -16. And the scale is put together from bytes, since
// a block of bytes need not be aligned for a uint16_t.

#include "given.h"

void decode_block(float *x, const q5_block *block) {
    const float step = bl_f16_to_f32((uint16_t)(block->scale[0] | block->scale[1] << 8));
    for (int j = 0; j < LENGTH; j++) {
        const int low = block->low[j % (LENGTH / 2)] >> j / (LENGTH / 2) * 4 & 0xF;
        const int high = block->high[j / 8] >> j % 8 & 1;
        const int q = high << 4 | low;
        x[j] = (float)(q - 16) * step;
    }
}
