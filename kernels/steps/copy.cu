// Chapter 3: steps toward a fast copy.
#include "grid.h"
#include "steps.h"

//! [copy_1]
static __global__ void copy_1(uint8_t *dst, const uint8_t *src, size_t n) {
    const size_t i = thread_number();
    if (i < n)
        dst[i] = src[i];
}
//! [copy_1]

//! [copy_wide]
// Steps 2 and 3: WIDTH bytes a thread, in one load and one store. Both pointers must be aligned.
template <size_t WIDTH> __global__ void copy_wide(uint8_t *dst, const uint8_t *src, size_t n) {
    const size_t at = thread_number() * WIDTH;
    if (at < n) {
        uint32_t words[WIDTH / 4];
        bl_vector_load(words, src + at, WIDTH);
        bl_vector_store(dst + at, words, WIDTH);
    }
}
//! [copy_wide]

//! [copy_4]
// Right at any alignment, though each side is only as fast as its address allows.
static __global__ void copy_4(uint8_t *dst, const uint8_t *src, size_t n) {
    const size_t at = thread_number() * 16;
    if (at < n) {
        uint32_t words[4];
        bl_load_words(words, src + at, sizeof words);
        bl_store_words(dst + at, words, sizeof words);
    }
}
//! [copy_4]

bl_status copy_1_byte_per_thread(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(copy_1, blocks_for(n), THREADS, 0, (uint8_t *)dst, (const uint8_t *)src, n);
}

bl_status copy_2_word_per_thread(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(copy_wide<4>, blocks_for(n / 4), THREADS, 0, (uint8_t *)dst,
                     (const uint8_t *)src, n);
}

bl_status copy_3_vector_per_thread(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(copy_wide<16>, blocks_for(n / 16), THREADS, 0, (uint8_t *)dst,
                     (const uint8_t *)src, n);
}

bl_status copy_4_widest_allowed(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(copy_4, blocks_for(n / 16), THREADS, 0, (uint8_t *)dst, (const uint8_t *)src,
                     n);
}
