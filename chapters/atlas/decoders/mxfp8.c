#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float e4m3(int code) {
    const int exponent = code >> 3 & 15;
    const float fraction = (float)(code & 7) / 8;
    if ((code & 0x7F) == 0x7F)
        return NAN;
    const float x = exponent ? ldexpf(1 + fraction, exponent - 7) : ldexpf(fraction, -6);
    return code & 0x80 ? -x : x;
}

void mxfp8_decode(float *w, const uint8_t *weight, const uint8_t *weight_scale, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const int scale = weight_scale[i / 32];
        w[i] = scale == 255 ? NAN : ldexpf(e4m3(weight[i]), scale - 127);
    }
}
//! [decoder]
