// MXFP4 for the fast kernels: see eights.h.
#ifndef BITLANE_KERNELS_FORMATS_MXFP4_H
#define BITLANE_KERNELS_FORMATS_MXFP4_H

#include "e2m1.h"

// bl_mxfp4_step(), with no branch. The second term is the larger only for the two subnormal steps.
BL_DEVICE float block_step(const bl_mxfp4 *block) {
    const int32_t scale = block->scale;
    return bl_f32_from_bits((uint32_t)max((scale - 1) * (1 << 23), (scale + 1) * (1 << 21)));
}

BL_DEVICE int32_t block_bias(const bl_mxfp4 *) {
    return E2M1_BIAS;
}

BL_DEVICE eight_bytes block_integers(const bl_mxfp4 *, const uint32_t *q, unsigned k) {
    return unzip(e2m1_zipped(q[k]));
}

// A product zips the vector once, which spares it unzipping every row: see spans.h.
BL_DEVICE eight_bytes unpack_eight(const bl_mxfp4 *, const uint32_t *q, unsigned k) {
    return e2m1_zipped(q[k]);
}

BL_DEVICE eight_bytes match_eight(const bl_mxfp4 *, eight_bytes x) {
    return zip(x);
}

#endif
