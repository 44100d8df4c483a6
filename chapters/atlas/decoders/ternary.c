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

/* Here and in tq1_0_decode, n is a multiple of 256. */
void tq2_0_decode(float *w, const uint8_t *blocks, size_t n) {
    for (size_t b = 0; b < n / 256; b++) {
        const uint8_t *block = blocks + b * 66;
        const float d = f16_at(block + 64);
        for (size_t i = 0; i < 256; i++) {
            const int code = block[i / 128 * 32 + i % 32] >> (i % 128 / 32 * 2) & 3;
            w[b * 256 + i] = d * (float)(code - 1);
        }
    }
}

/* The bytes' first digits give count weights, their second digits the next count, and so on. */
static void decode_digits(float *w, const uint8_t *bytes, size_t count, size_t digits, float d) {
    for (size_t i = 0; i < count; i++) {
        int fraction = bytes[i];
        for (size_t k = 0; k < digits; k++) {
            const int tripled = 3 * fraction;
            w[k * count + i] = d * (float)((tripled >> 8) - 1);
            fraction = tripled & 255;
        }
    }
}

void tq1_0_decode(float *w, const uint8_t *blocks, size_t n) {
    for (size_t b = 0; b < n / 256; b++) {
        const uint8_t *block = blocks + b * 54;
        const float d = f16_at(block + 52);
        decode_digits(w + b * 256, block, 32, 5, d);
        decode_digits(w + b * 256 + 160, block + 32, 16, 5, d);
        decode_digits(w + b * 256 + 240, block + 48, 4, 4, d);
    }
}
//! [decoder]
