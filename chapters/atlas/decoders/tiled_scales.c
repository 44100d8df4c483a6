#include "decoders.h"

//! [decoder]
#include <stddef.h>
#include <stdint.h>

/* Puts the scales in row order, without the padding. Each row has per_row of them. */
void untile_scales(uint8_t *scales, const uint8_t *tiled, size_t rows, size_t per_row) {
    const size_t tiles_across = (per_row + 3) / 4;
    for (size_t r = 0; r < rows; r++)
        for (size_t s = 0; s < per_row; s++) {
            const uint8_t *tile = tiled + (r / 128 * tiles_across + s / 4) * 512;
            scales[r * per_row + s] = tile[r % 32 * 16 + r % 128 / 32 * 4 + s % 4];
        }
}
//! [decoder]
