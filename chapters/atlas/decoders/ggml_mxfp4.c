#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float e2m1(int code) {
    static const float magnitude[8] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
    return code & 8 ? -magnitude[code & 7] : magnitude[code & 7];
}

void ggml_mxfp4_decode(float *w, const uint8_t *blocks, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const uint8_t *block = blocks + i / 32 * 17, *qs = block + 1;
        const int code = i % 32 < 16 ? qs[i % 16] & 15 : qs[i % 16] >> 4;
        w[i] = ldexpf(e2m1(code), block[0] - 127);
    }
}
//! [decoder]
