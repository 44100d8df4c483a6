#include "decoders.h"

//! [decoder]
#include <stddef.h>
#include <stdint.h>

/* scale is 1 / weight_scale for bitlinear, and weight_scale for autobitlinear. */
void bitnet_decode(float *w, const uint8_t *weight, float scale, size_t rows, size_t cols) {
    const size_t quarter = (rows + 3) / 4;
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++) {
            const int code = weight[r % quarter * cols + c] >> (r / quarter * 2) & 3;
            w[r * cols + c] = scale * (float)(code - 1);
        }
}
//! [decoder]
