// Moves bytes between global memory, at any alignment, and a stage in shared memory.
//
// Global memory is fast only in wide, aligned, neighbouring accesses. Shared memory minds far less.
// So most kernels here stage a tile of their input, work on that in whatever shape suits them, and
// stage their output on the way back. This file deals with alignment and ragged ends for them.
//
// Most tiles have neither. ALIGNED is the caller's promise that the address and the size are
// multiples of 16, and lets the compiler drop the code that copes.
#ifndef BITLANE_KERNELS_STAGE_H
#define BITLANE_KERNELS_STAGE_H

#include <bitlane/kernel.h>

enum {
    VECTOR = 16,          // The bytes in one wide access.
    SECTOR = 32,          // The bytes that global memory reads or writes at the least.
    STAGE_ALIGNMENT = 128 // A cache line. VECTOR would do, but such a stage fills more slowly.
};

// The bytes of a stage that holds `size`: room to start misaligned, and for stage_read() to
// overrun.
#define STAGE_SIZE(size) (((size) + 3 * VECTOR + SECTOR - 1) / SECTOR * SECTOR)

// These go before a loop over a tile. Unless its size is a constant, as an ALIGNED one's mostly is,
// working out how to unroll a few passes takes more instructions than it saves.
#ifdef __CUDA_ARCH__
#define UNROLL_NEVER _Pragma("unroll 1")
#define UNROLL_IF_ALIGNED _Pragma("unroll (ALIGNED ? 4 : 1)")
#else
#define UNROLL_NEVER
#define UNROLL_IF_ALIGNED
#endif

#ifdef __CUDA_ARCH__
BL_DEVICE unsigned shared_address(const void *memory) {
    return (unsigned)__cvta_generic_to_shared(memory);
}
#endif

// Starts one vector on its way from global to shared memory. From sm_80 on, it passes through no
// register, so a thread can have any number in flight.
// REUSED keeps it in the multiprocessor's cache, for other blocks of threads that will want it too.
template <bool REUSED> BL_DEVICE void start_copy(uint8_t *stage, const uint8_t *src) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    const unsigned to = shared_address(stage);
    if (REUSED)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 16;" ::"r"(to), "l"(src) : "memory");
    else
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(src) : "memory");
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

//! [stage_offset]
// Where in its stage stage_in() puts the byte at `src`.
template <bool ALIGNED> BL_DEVICE unsigned stage_offset(const void *src) {
    return ALIGNED ? 0 : (unsigned)(uintptr_t)src % SECTOR;
}
//! [stage_offset]

//! [copy_ends]
// Copies the first `head` and the last `tail` of `size` bytes, one of each to a thread. Both loads
// come before either store, so that the thread waits for memory only once.
BL_DEVICE void copy_ends(uint8_t *dst, const uint8_t *src, unsigned size, unsigned head,
                         unsigned tail, unsigned thread) {
    const unsigned late = size - tail + thread;
    const uint8_t head_byte = thread < head ? src[thread] : 0;
    const uint8_t tail_byte = thread < tail ? src[late] : 0;
    if (thread < head)
        dst[thread] = head_byte;
    if (thread < tail)
        dst[late] = tail_byte;
}
//! [copy_ends]

//! [stage_in]
// `threads` threads, at least 16, start copying `size` bytes to a stage. The copy is as misaligned
// as the source, so that the body is aligned at both ends.
template <bool ALIGNED, bool REUSED = false>
BL_DEVICE void stage_in(uint8_t *stage, const uint8_t *src, unsigned size, unsigned thread,
                        unsigned threads) {
    uint8_t *const dst = stage + stage_offset<ALIGNED>(src);
    const bl_split split = bl_split_for(src, size, VECTOR);
    const unsigned head = ALIGNED ? 0 : (unsigned)split.head;
    const unsigned tail = ALIGNED ? 0 : (unsigned)split.tail;
    UNROLL_IF_ALIGNED
    for (unsigned pass = 0; pass < size; pass += threads * VECTOR) {
        const unsigned at = head + pass + thread * VECTOR;
        if (at >= size - tail)
            break;
        start_copy<REUSED>(dst + at, src + at);
    }
    if (!ALIGNED && thread < VECTOR)
        copy_ends(dst, src, size, head, tail, thread);
}
//! [stage_in]

//! [stage_read]
// Each misaligned word is the end of one aligned word and the start of the next.
template <unsigned COUNT>
BL_DEVICE void funnel_words(uint32_t *words, const uint32_t *aligned, unsigned offset) {
    BL_UNROLL
    for (unsigned i = 0; i < COUNT; i++)
        words[i] = bl_funnel(aligned[i], aligned[i + 1], offset);
}

// Lyses SIZE bytes from any offset in a stage. What pads the last word is junk.
template <unsigned SIZE>
BL_DEVICE void stage_read(uint32_t *words, const uint8_t *stage, unsigned at) {
    uint32_t aligned[BL_WORDS(SIZE) + 1];
    bl_load_words_by(aligned, stage + at / 4 * 4, sizeof aligned, 4);
    funnel_words<BL_WORDS(SIZE)>(words, aligned, at % 4);
}
//! [stage_read]

// stage_read() for threads that are whole vectors apart, whose single words would meet in a few
// banks. Each thread has its own aligned `stage`, and all have the same `start`.
template <unsigned SIZE>
BL_DEVICE void stage_read_vectors(uint32_t *words, const uint8_t *stage, unsigned start) {
    uint32_t aligned[(SIZE + VECTOR) / 4];
    bl_load_words_by(aligned, stage + start / VECTOR * VECTOR, sizeof aligned, VECTOR);
    // A run-time index would push the array out of registers.
    if (start % VECTOR < 4)
        funnel_words<SIZE / 4>(words, aligned, start % 4);
    else if (start % VECTOR < 8)
        funnel_words<SIZE / 4>(words, aligned + 1, start % 4);
    else if (start % VECTOR < 12)
        funnel_words<SIZE / 4>(words, aligned + 2, start % 4);
    else
        funnel_words<SIZE / 4>(words, aligned + 3, start % 4);
}

// Lyses piece i of an array of SIZE-byte pieces that begins at offset `start` in a stage.
template <unsigned SIZE>
BL_DEVICE void stage_read_piece(uint32_t *words, const uint8_t *stage, unsigned start, unsigned i) {
    const unsigned width = (unsigned)bl_word_size(SIZE, VECTOR);
    if (width == min(SIZE, (unsigned)VECTOR) && start % width == 0)
        bl_load_words_by(words, stage + start + i * SIZE, SIZE, width);
    else if constexpr (SIZE % VECTOR == 0)
        stage_read_vectors<SIZE>(words, stage + i * SIZE, start);
    else
        stage_read<SIZE>(words, stage, start + i * SIZE);
}

//! [store_body]
// Stores `size` bytes as aligned vectors. They begin at offset `start` in a stage, which is in word
// WORD of a vector.
template <bool ALIGNED, unsigned WORD>
BL_DEVICE void store_body(uint8_t *dst, const uint8_t *stage, unsigned start, unsigned size,
                          unsigned thread, unsigned threads) {
    UNROLL_IF_ALIGNED
    for (unsigned pass = 0; pass < size; pass += threads * VECTOR) {
        const unsigned at = pass + thread * VECTOR;
        if (at >= size)
            break;
        uint32_t aligned[8], words[4];
        bl_load_words_by(aligned, stage + start / VECTOR * VECTOR + at, sizeof aligned, VECTOR);
        funnel_words<4>(words, aligned + WORD, start % 4);
        bl_vector_store(dst + at, words, VECTOR);
    }
}
//! [store_body]

//! [stage_out]
// `threads` threads, at least 32, copy `size` bytes from offset `start` in a stage to global
// memory. The body begins on a sector, so that no two warps write the same one.
template <bool ALIGNED>
BL_DEVICE void stage_out(uint8_t *dst, const uint8_t *stage, unsigned start, unsigned size,
                         unsigned thread, unsigned threads) {
    const bl_split split = bl_split_for(dst, size, SECTOR);
    const unsigned head = ALIGNED ? 0 : (unsigned)split.head;
    const unsigned tail = ALIGNED ? 0 : (unsigned)split.tail;
    const unsigned from = start + head, body = size - head - tail;
    switch (from % VECTOR / 4) {
    case 0: store_body<ALIGNED, 0>(dst + head, stage, from, body, thread, threads); break;
    case 1: store_body<ALIGNED, 1>(dst + head, stage, from, body, thread, threads); break;
    case 2: store_body<ALIGNED, 2>(dst + head, stage, from, body, thread, threads); break;
    default: store_body<ALIGNED, 3>(dst + head, stage, from, body, thread, threads);
    }
    if (!ALIGNED && thread < SECTOR)
        copy_ends(dst, stage + start, size, head, tail, thread);
}
//! [stage_out]

#endif
