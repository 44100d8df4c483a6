#include "decoders.h"

//! [decoder]
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns false, and writes nothing, unless bits is 2, 4 or 8 and all of g_idx is in range. */
bool gptq_decode(float *w, const uint32_t *qweight, const uint32_t *qzeros, const float *scales,
                 const int32_t *g_idx, size_t rows, size_t cols, size_t groups, unsigned bits,
                 bool is_v1) {
    if (bits != 2 && bits != 4 && bits != 8)
        return false;
    for (size_t c = 0; c < cols; c++)
        if (g_idx[c] < 0 || (size_t)g_idx[c] >= groups)
            return false;

    const size_t per_word = 32 / bits;
    const uint32_t mask = (1u << bits) - 1;
    const uint32_t ones = is_v1 ? UINT32_MAX / mask : 0; // 1 in each field, as in 0x11111111
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < cols; c++) {
            const size_t at = (size_t)g_idx[c] * rows + r;
            const uint32_t codes = qweight[c / per_word * rows + r];
            const uint32_t zeros = qzeros[at / per_word] + ones;
            const int code = (int)(codes >> (c % per_word * bits) & mask);
            const int zero = (int)(zeros >> (r % per_word * bits) & mask);
            w[r * cols + c] = scales[at] * (float)(code - zero);
        }
    return true;
}
//! [decoder]
