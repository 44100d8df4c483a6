// The tail used roundf(), which sends ties away from zero. The body was too exact: a double holds
// the whole product, so it rounded once where the CPU rounds twice. 0.1f times 25 is a little over
// 2.5, but as a float it is 2.5 exactly, and that goes to 2. A fused multiply-add is too exact
// in the same way.
//
// The cure for both is one function that every path calls. Then they cannot disagree.

#include "given.h"

#include <bitlane/kernel.h>

#include <math.h>

static __device__ int32_t scale(float x, float gain) {
    return bl_round_f32(bl_mul_f32(x, gain));
}

__global__ void scale_kernel(int32_t *dst, const float *src, size_t n, float gain) {
    const size_t first = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (first + 4 <= n) {
        float x[4];
        int32_t q[4];
        bl_vector_load(x, src + first, sizeof x);
        for (int j = 0; j < 4; j++)
            q[j] = scale(x[j], gain);
        bl_vector_store(dst + first, q, sizeof q);
    } else {
        for (size_t i = first; i < n; i++)
            dst[i] = scale(src[i], gain);
    }
}

bl_status scale_all(int32_t *dst, const float *src, size_t n, float gain) {
    return BL_LAUNCH(scale_kernel, (unsigned)((n + 255) / 256), 64, NULL, dst, src, n, gain);
}
