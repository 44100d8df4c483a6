// Chapter 3: a copy at any pair of alignments.
#include "tile.h"

#include <bitlane/cuda.h>
#include <core/check.h>

//! [kernel]
// The loads are aligned to the source and the stores to the destination. The stage between them
// absorbs the difference.
static __global__ void __launch_bounds__(THREADS)
    copy_kernel(uint8_t *dst, const uint8_t *src, size_t n) {
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t stage[STAGE_SIZE(TILE_BYTES)];
    const size_t first = (size_t)blockIdx.x * TILE_BYTES;
    const unsigned length = tile_length(first, n, TILE_BYTES);
    stage_in<false>(stage, src + first, length, threadIdx.x, THREADS);
    stage_wait();
    stage_out<false>(dst + first, stage, stage_offset<false>(src), length, threadIdx.x, THREADS);
}
//! [kernel]

bl_status bl_cuda_copy(void *dst, const void *src, size_t n, bl_stream stream) {
    const bl_status status = check_copy(dst, src, n);
    if (status != BL_OK || n == 0)
        return status;
    return BL_LAUNCH(copy_kernel, tile_count(n, TILE_BYTES), THREADS, stream, (uint8_t *)dst,
                     (const uint8_t *)src, n);
}
