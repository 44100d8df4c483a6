#include "decoders.h"

//! [decoder]
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int onnx_element(const uint8_t *bytes, size_t i, bool is_signed) {
    const int nibble = bytes[i / 2] >> (i % 2 * 4) & 15;
    return is_signed ? (nibble ^ 8) - 8 : nibble;
}

/* One scale covers tile_rows by tile_cols elements. zero_point may be null. */
void onnx_int4_decode(float *w, const uint8_t *x, const float *scale, const uint8_t *zero_point,
                      size_t rows, size_t cols, size_t tile_rows, size_t tile_cols,
                      bool is_signed) {
    const size_t tiles_across = (cols + tile_cols - 1) / tile_cols;
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++) {
            const size_t i = r * cols + c, tile = r / tile_rows * tiles_across + c / tile_cols;
            const int zero = zero_point ? onnx_element(zero_point, tile, is_signed) : 0;
            w[i] = scale[tile] * (float)(onnx_element(x, i, is_signed) - zero);
        }
}
//! [decoder]
