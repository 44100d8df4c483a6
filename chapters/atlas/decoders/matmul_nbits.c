#include "decoders.h"

//! [decoder]
#include <stddef.h>
#include <stdint.h>

static int nibble(const uint8_t *bytes, size_t i) {
    return bytes[i / 2] >> (i % 2 * 4) & 15;
}

/* For bits = 4. zero_points may be null. */
void matmul_nbits_decode(float *w, const uint8_t *b, const float *scales,
                         const uint8_t *zero_points, size_t rows, size_t cols, size_t block_size) {
    const size_t blocks = (cols + block_size - 1) / block_size;
    const size_t codes_per_row = blocks * block_size, zeros_per_row = blocks + blocks % 2;
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++) {
            const size_t block = c / block_size;
            const int code = nibble(b, r * codes_per_row + c);
            const int zero = zero_points ? nibble(zero_points, r * zeros_per_row + block) : 8;
            w[r * cols + c] = scales[r * blocks + block] * (float)(code - zero);
        }
}
//! [decoder]
