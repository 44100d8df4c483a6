#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float e2m1(int code) {
    static const float magnitude[8] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
    return code & 8 ? -magnitude[code & 7] : magnitude[code & 7];
}

/* ggml ignores the sign bit, and reads 0x7F, which is NaN in e4m3, as 0. */
static float unsigned_e4m3(int code) {
    const int exponent = code >> 3 & 15;
    const float fraction = (float)(code & 7) / 8;
    if (code == 0x7F)
        return 0;
    return exponent ? ldexpf(1 + fraction, exponent - 7) : ldexpf(fraction, -6);
}

void ggml_nvfp4_decode(float *w, const uint8_t *blocks, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const size_t run = i % 64 / 16;
        const uint8_t *block = blocks + i / 64 * 36, *qs = block + 4 + 8 * run;
        const int code = i % 16 < 8 ? qs[i % 8] & 15 : qs[i % 8] >> 4;
        w[i] = e2m1(code) * unsigned_e4m3(block[run]);
    }
}
//! [decoder]
