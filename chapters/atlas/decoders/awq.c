#include "decoders.h"

//! [decoder]
#include <stddef.h>
#include <stdint.h>

/* The even elements fill the low half of a word, and the odd ones the high half. */
static int awq_element(const uint32_t *words, size_t i) {
    const size_t nibble = i % 8 / 2 + i % 2 * 4;
    return (int)(words[i / 8] >> (4 * nibble) & 15);
}

void awq_decode(float *w, const uint32_t *qweight, const uint32_t *qzeros, const float *scales,
                size_t rows, size_t cols, size_t group_size) {
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++) {
            const size_t at = c / group_size * rows + r;
            const int code = awq_element(qweight, c * rows + r), zero = awq_element(qzeros, at);
            w[r * cols + c] = scales[at] * (float)(code - zero);
        }
}
//! [decoder]
