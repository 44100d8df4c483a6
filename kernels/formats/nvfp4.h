// NVFP4 for the products: see spans.h. A block is two spans, and each of those is two runs.
#ifndef BITLANE_KERNELS_FORMATS_NVFP4_H
#define BITLANE_KERNELS_FORMATS_NVFP4_H

#include "e2m1.h"
#include "spans.h"

template <> inline constexpr unsigned SPAN_BYTES<bl_nvfp4> = sizeof(bl_nvfp4) / 2;
template <> inline constexpr unsigned CODE_BYTES<bl_nvfp4> = sizeof(bl_nvfp4::q) / 2;
template <> inline constexpr unsigned RUNS<bl_nvfp4> = 2;

BL_DEVICE unsigned codes_offset(const bl_nvfp4 *, unsigned span) {
    return span / 2 * (unsigned)sizeof(bl_nvfp4) + (unsigned)offsetof(bl_nvfp4, q) +
           span % 2 * CODE_BYTES<bl_nvfp4>;
}

// bl_nvfp4_step(), with no case for subnormals. An e4m3's bits are put where a float has them, and
// one multiplication changes the bias.
BL_DEVICE float run_step(const bl_nvfp4 *row, unsigned span, unsigned run) {
    const uint32_t scale = row[span / 2].scale[span % 2 * 2 + run];
    return bl_mul_f32(bl_f32_from_bits((scale & 0x7F) << 20), scale == 0x7F ? 0.0f : 0x1p119f);
}

// A run pairs element j with j + 8, where the other formats pair it with j + 16.
BL_DEVICE unsigned partner_word(const bl_nvfp4 *, unsigned k, unsigned half) {
    return k / 2 * 4 + k % 2 + 2 * half;
}

BL_DEVICE int32_t block_bias(const bl_nvfp4 *) {
    return E2M1_BIAS;
}

BL_DEVICE eight_bytes unpack_eight(const bl_nvfp4 *, const uint32_t *q, unsigned k) {
    return e2m1_zipped(q[k]);
}

BL_DEVICE eight_bytes match_eight(const bl_nvfp4 *, eight_bytes x) {
    return zip(x);
}

#endif
