#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float e2m1(int code) {
    static const float magnitude[8] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
    return code & 8 ? -magnitude[code & 7] : magnitude[code & 7];
}

void gpt_oss_decode(float *w, const uint8_t *blocks, const uint8_t *scales, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const int code = i % 2 ? blocks[i / 2] >> 4 : blocks[i / 2] & 15;
        w[i] = ldexpf(e2m1(code), scales[i / 32] - 127);
    }
}
//! [decoder]
