#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float f16_at(const uint8_t *bytes) {
    const int code = bytes[0] | bytes[1] << 8, exponent = code >> 10 & 31;
    const float fraction = (float)(code & 1023) / 1024;
    float x = exponent ? ldexpf(1 + fraction, exponent - 15) : ldexpf(fraction, -14);
    if (exponent == 31)
        x = fraction > 0 ? NAN : INFINITY;
    return code & 0x8000 ? -x : x;
}

/* The 6-bit scale of sub-block j if is_min is 0, and its minimum if is_min is 1. */
static int six_bits(const uint8_t *scales, size_t j, size_t is_min) {
    const int byte = scales[4 * is_min + j % 4];
    if (j < 4)
        return byte & 63;
    return (byte >> 6) << 4 | (scales[4 + j] >> (4 * is_min) & 15);
}

/* n is a multiple of 256. */
void q4_k_decode(float *w, const uint8_t *blocks, size_t n) {
    for (size_t first = 0; first < n; first += 32) {
        const size_t j = first % 256 / 32;
        const uint8_t *block = blocks + first / 256 * 144, *qs = block + 16 + j / 2 * 32;
        const float scale = f16_at(block) * (float)six_bits(block + 4, j, 0);
        const float min = f16_at(block + 2) * (float)six_bits(block + 4, j, 1);
        for (size_t i = 0; i < 32; i++)
            w[first + i] = scale * (float)(j % 2 ? qs[i] >> 4 : qs[i] & 15) - min;
    }
}
//! [decoder]
