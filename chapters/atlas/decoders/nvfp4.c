#include "decoders.h"

//! [decoder]
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static float e2m1(int code) {
    static const float magnitude[8] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
    return code & 8 ? -magnitude[code & 7] : magnitude[code & 7];
}

static float e4m3(int code) {
    const int exponent = code >> 3 & 15;
    const float fraction = (float)(code & 7) / 8;
    if ((code & 0x7F) == 0x7F)
        return NAN;
    const float x = exponent ? ldexpf(1 + fraction, exponent - 7) : ldexpf(fraction, -6);
    return code & 0x80 ? -x : x;
}

void nvfp4_decode(float *w, const uint8_t *weight, const uint8_t *weight_scale,
                  float weight_scale_2, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const int code = i % 2 ? weight[i / 2] >> 4 : weight[i / 2] & 15;
        w[i] = e2m1(code) * (e4m3(weight_scale[i / 16]) * weight_scale_2);
    }
}
//! [decoder]
