// All three bugs were in one condition. It tested the first row, which says nothing of the next
// unless the pitch is a multiple of 16 bytes. It tested the source, which says nothing of the
// destination. And it moved four floats even where the row had fewer left.
//
// So test the very addresses that are about to be used, and that the whole vector is ours. The
// lanes of a warp lie 16 bytes apart in one row, so they all get the same answer on alignment.

#include "given.h"

#include <bitlane/kernel.h>

// Each thread takes four floats of row blockIdx.y.
__global__ void blit_kernel(float *dst, size_t dst_pitch, const float *src, size_t src_pitch,
                            size_t width) {
    const size_t x = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (x >= width)
        return;
    const float *const from = src + blockIdx.y * src_pitch + x;
    float *const to = dst + blockIdx.y * dst_pitch + x;
    if (x + 4 <= width && bl_is_aligned(from, 16) && bl_is_aligned(to, 16)) {
        float four[4];
        bl_vector_load(four, from, sizeof four);
        bl_vector_store(to, four, sizeof four);
    } else {
        for (size_t j = 0; j < 4 && x + j < width; j++)
            to[j] = from[j];
    }
}

bl_status blit(float *dst, size_t dst_pitch, const float *src, size_t src_pitch, size_t width,
               size_t height) {
    const dim3 grid((unsigned)((width + 127) / 128), (unsigned)height);
    return BL_LAUNCH(blit_kernel, grid, 32, NULL, dst, dst_pitch, src, src_pitch, width);
}
