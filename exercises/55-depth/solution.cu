// Saturation is a policy, and here it is the wrong one: a wall at the limit would be a lie. But we
// still clamp first, since rounding promises nothing for a huge value. So clamp to a range that is
// one too large. Whatever lands on 65536 was too far.
//
// Whether there is a reading at all is asked of the float, since rounding loses the difference
// between zero and nearly zero. NaN is not greater than 0, so the same test catches it.

#include "given.h"

#include <bitlane/kernel.h>

static __device__ uint16_t encode(float distance) {
    const bl_range one_too_many = {0, UINT16_MAX + 1};
    const int32_t q = bl_fixed_from_f32(distance, PARAM_GAIN, one_too_many);
    const bool is_reading = distance > 0 && q <= UINT16_MAX;
    return (uint16_t)(is_reading ? (q == 0 ? 1 : q) : 0);
}

__global__ void encode_kernel(uint16_t *units, const float *metres, size_t n) {
    const size_t first = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (first >= n)
        return;
    float x[4];
    uint16_t q[4];
    bl_vector_load(x, metres + first, sizeof x);
    for (int j = 0; j < 4; j++)
        q[j] = encode(x[j]);
    bl_vector_store(units + first, q, sizeof q);
}

bl_status encode_depth(uint16_t *units, const float *metres, size_t n) {
    return BL_LAUNCH(encode_kernel, (unsigned)((n + 255) / 256), 64, NULL, units, metres, n);
}
