// Cuts an array into tiles, one for each block of threads.
#ifndef BITLANE_KERNELS_TILE_H
#define BITLANE_KERNELS_TILE_H

#include "bulk.h"
#include "stage.h"

enum {
    THREADS = 256, // In a block.
    DEPTH = 4,     // Vectors for each thread: enough in flight to hide the memory's latency.
    TILE_BYTES = THREADS * DEPTH * VECTOR // On the wider side of a conversion.
};

// The tiles that cover n elements. More than a grid can have gives 0, which no launch accepts.
static inline unsigned tile_count(size_t n, size_t tile) {
    const size_t tiles = bl_word_count(n, tile);
    return tiles <= INT32_MAX ? (unsigned)tiles : 0;
}

// How many of the n elements lie in the tile that starts at `first`.
BL_DEVICE unsigned tile_length(size_t first, size_t n, unsigned tile) {
    const size_t left = n - first;
    return (unsigned)(left < tile ? left : tile);
}

// Whether every whole tile of these arrays is ALIGNED, as stage.h means it, and splits no sector.
BL_INLINE bool both_aligned(const void *dst, const void *src) {
    return bl_is_aligned(dst, SECTOR) && bl_is_aligned(src, SECTOR);
}

// The threads to launch a block with. Each warp pays once to cut up a misaligned tile, so there are
// half as many, with twice as much to do.
static inline unsigned threads_for(const void *dst, const void *src) {
    return both_aligned(dst, src) ? THREADS : THREADS / 2;
}

// The same number, inside the kernel.
template <bool ALIGNED> BL_DEVICE unsigned tile_threads(void) {
    return ALIGNED ? (unsigned)THREADS : blockDim.x;
}

// stage_in() and stage_wait(), for a block that has just this tile to stage. Where there is a copy
// engine, only the first warp need cut up a tile that is not ALIGNED.
template <bool ALIGNED>
BL_DEVICE void stage_tile(uint8_t *stage, const uint8_t *src, unsigned size) {
    if constexpr (HAS_BULK_COPIES && !ALIGNED) {
        __shared__ uint64_t due;
        if (threadIdx.x < BL_WARP_SIZE) {
            uint8_t *const dst = stage + stage_offset<false>(src);
            const bl_split split = bl_split_for(src, size, VECTOR);
            const bool has_body = threadIdx.x == 0 && split.body > 0;
            if (has_body) {
                open_mbarrier(&due);
                expect_bytes(&due, (unsigned)split.body);
                start_bulk_copy(dst + split.head, src + split.head, (unsigned)split.body, &due);
            }
            copy_ends(dst, src, size, (unsigned)split.head, (unsigned)split.tail, threadIdx.x);
            if (has_body)
                wait_for_bytes(&due, 0);
        }
        __syncthreads();
    } else {
        stage_in<ALIGNED>(stage, src, size, threadIdx.x, tile_threads<ALIGNED>());
        stage_wait();
    }
}

#endif
