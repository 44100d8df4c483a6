#include "decoders.h"

//! [decoder]
#include <stddef.h>
#include <stdint.h>

static const float NF4[16] = {
    -1.0f,        -0.6961928f,  -0.52507305f,  -0.3949175f, // codes 0 to 3
    -0.28444138f, -0.18477343f, -0.091050036f, 0.0f,        // 4 to 7
    0.0795803f,   0.1609302f,   0.2461123f,    0.33791524f, // 8 to 11
    0.44070983f,  0.562617f,    0.72295684f,   1.0f,        // 12 to 15
};

void nf4_decode(float *w, const uint8_t *weight, const float *absmax, size_t n, size_t blocksize) {
    for (size_t i = 0; i < n; i++) {
        const int code = i % 2 ? weight[i / 2] & 15 : weight[i / 2] >> 4;
        w[i] = NF4[code] * absmax[i / blocksize];
    }
}

/* With double quantisation, call this first. The codes are the bytes of weight.absmax. */
void nf4_decode_absmax(float *absmax, const uint8_t *codes, const float *nested_quant_map,
                       const float *nested_absmax, float nested_offset, size_t blocks,
                       size_t nested_blocksize) {
    for (size_t b = 0; b < blocks; b++) {
        const float centred = nested_quant_map[codes[b]] * nested_absmax[b / nested_blocksize];
        absmax[b] = centred + nested_offset;
    }
}
//! [decoder]
