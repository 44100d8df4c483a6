// Moves bytes between global memory, at any alignment, and a stage in shared memory.
//
// Global memory is fast only in wide, aligned, neighbouring accesses. Shared memory minds far less.
// So every kernel here stages a tile of its input, works on that in whatever shape suits it, and
// stages its output on the way back. Alignment and ragged ends are dealt with in this file alone.
#ifndef BITLANE_KERNELS_STAGE_H
#define BITLANE_KERNELS_STAGE_H

#include <bitlane/kernel.h>

enum {
    VECTOR = 16, // The bytes in one wide access.
    SECTOR = 32  // The bytes that global memory reads or writes at the least.
};

// The bytes of a stage that holds `size`: room to start misaligned, and for stage_read() to
// overrun.
#define STAGE_SIZE(size) (((size) + 3 * VECTOR - 1) / VECTOR * VECTOR)

// Starts one vector on its way from global to shared memory. From sm_80 on, it passes through no
// register, so a thread can have any number in flight.
BL_DEVICE void start_copy(uint8_t *stage, const uint8_t *src) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(
                     (unsigned)__cvta_generic_to_shared(stage)),
                 "l"(src)
                 : "memory");
#else
    uint32_t words[4];
    bl_vector_load(words, src, VECTOR);
    bl_vector_store(stage, words, VECTOR);
#endif
}

// Waits until everything that the block has staged is there.
BL_DEVICE void stage_wait(void) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
    __syncthreads();
}

// Where in its stage stage_in() puts the byte at `src`.
BL_DEVICE unsigned stage_offset(const void *src) {
    return (unsigned)(uintptr_t)src % VECTOR;
}

//! [stage_in]
// `threads` threads, at least 16, start copying `size` bytes to a stage. The copy is as misaligned
// as the source, so that the body is aligned at both ends.
BL_DEVICE void stage_in(uint8_t *stage, const uint8_t *src, unsigned size, unsigned thread,
                        unsigned threads) {
    uint8_t *const dst = stage + stage_offset(src);
    const bl_split split = bl_split_for(src, size, VECTOR);
    const unsigned head = (unsigned)split.head;
    const unsigned tail_start = size - (unsigned)split.tail;
    for (unsigned at = head + thread * VECTOR; at < tail_start; at += threads * VECTOR)
        start_copy(dst + at, src + at);
    if (thread < head)
        dst[thread] = src[thread];
    if (tail_start + thread < size)
        dst[tail_start + thread] = src[tail_start + thread];
}
//! [stage_in]

//! [stage_read]
// Lyses SIZE bytes from any offset in a stage. What pads the last word is junk.
template <unsigned SIZE>
BL_DEVICE void stage_read(uint32_t *words, const uint8_t *stage, unsigned at) {
    if (SIZE == VECTOR && at % VECTOR == 0) {
        bl_load_words_by(words, stage + at, SIZE, VECTOR);
        return;
    }
    // Each misaligned word is the end of one aligned word and the start of the next.
    uint32_t aligned[BL_WORDS(SIZE) + 1];
    bl_load_words_by(aligned, stage + at / 4 * 4, sizeof aligned, 4);
    BL_UNROLL
    for (unsigned i = 0; i < BL_WORDS(SIZE); i++)
        words[i] = bl_funnel(aligned[i], aligned[i + 1], at % 4);
}
//! [stage_read]

//! [stage_out]
// The block copies `size` bytes, which start at offset `from` in a stage, to global memory. The
// body starts on a sector, so no two warps share one.
BL_DEVICE void stage_out(uint8_t *dst, const uint8_t *stage, unsigned from, unsigned size,
                         unsigned threads) {
    const unsigned thread = threadIdx.x;
    const bl_split split = bl_split_for(dst, size, SECTOR);
    const unsigned head = (unsigned)split.head;
    const unsigned tail_start = size - (unsigned)split.tail;
    for (unsigned at = head + thread * VECTOR; at < tail_start; at += threads * VECTOR) {
        uint32_t words[4];
        stage_read<VECTOR>(words, stage, from + at);
        bl_vector_store(dst + at, words, VECTOR);
    }
    if (thread < head)
        dst[thread] = stage[from + thread];
    if (tail_start + thread < size)
        dst[tail_start + thread] = stage[from + tail_start + thread];
}
//! [stage_out]

#endif
