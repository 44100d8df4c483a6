// Four frames are 16 bytes in and twice 8 bytes out, and since the arrays are aligned, so is every
// thread's share. Sorting the samples between local arrays costs no memory traffic: the indices are
// constants, so it all happens in registers.
//
// At most one thread has a share that is not whole. It goes sample by sample, because a vector
// would reach past the end.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void split_kernel(int16_t *left, int16_t *right, const int16_t *samples, size_t n) {
    const size_t first = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (first + 4 <= n) {
        int16_t both[8], lefts[4], rights[4];
        bl_vector_load(both, samples + 2 * first, sizeof both);
        for (int j = 0; j < 4; j++) {
            lefts[j] = both[2 * j];
            rights[j] = both[2 * j + 1];
        }
        bl_vector_store(left + first, lefts, sizeof lefts);
        bl_vector_store(right + first, rights, sizeof rights);
    } else {
        for (size_t i = first; i < n; i++) {
            left[i] = samples[2 * i];
            right[i] = samples[2 * i + 1];
        }
    }
}

bl_status split_stereo(int16_t *left, int16_t *right, const int16_t *samples, size_t n) {
    const size_t threads = (n + 3) / 4;
    return BL_LAUNCH(split_kernel, (unsigned)((threads + 63) / 64), 64, NULL, left, right, samples,
                     n);
}
