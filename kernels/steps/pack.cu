// Chapter 1: steps toward a fast 4-bit pack and unpack.
#include "grid.h"
#include "steps.h"

//! [pack_1]
// One element a thread. Neighbours share a byte, so the set must be atomic.
static __global__ void pack_1(void *dst, const int8_t *bytes, size_t n) {
    const size_t i = thread_number();
    if (i < n)
        bl_ref_set_atomic(bl_ref_at(dst, (int64_t)i, bl_int(4)), bytes[i]);
}
//! [pack_1]

//! [pack_2]
// Eight elements a thread. They fill one word, which no other thread touches.
static __global__ void pack_2(uint32_t *dst, const uint64_t *bytes, size_t n) {
    const size_t i = thread_number();
    if (i < n / 8)
        dst[i] = (uint32_t)bl_pack8(bytes[i], bl_int(4));
}
//! [pack_2]

//! [unpack_1]
static __global__ void unpack_1(int8_t *bytes, const void *src, size_t n) {
    const size_t i = thread_number();
    if (i < n)
        bytes[i] = (int8_t)bl_const_ref_get(bl_const_ref_at(src, (int64_t)i, bl_int(4)));
}
//! [unpack_1]

//! [unpack_2]
static __global__ void unpack_2(uint64_t *bytes, const uint32_t *src, size_t n) {
    const size_t i = thread_number();
    if (i < n / 8)
        bytes[i] = bl_unpack8(src[i], bl_int(4));
}
//! [unpack_2]

bl_status pack_1_atomic_set(void *dst, const void *bytes, size_t n) {
    return BL_LAUNCH(pack_1, blocks_for(n), THREADS, 0, dst, (const int8_t *)bytes, n);
}

bl_status pack_2_word_per_thread(void *dst, const void *bytes, size_t n) {
    return BL_LAUNCH(pack_2, blocks_for(n / 8), THREADS, 0, (uint32_t *)dst,
                     (const uint64_t *)bytes, n);
}

bl_status unpack_1_reference(void *bytes, const void *src, size_t n) {
    return BL_LAUNCH(unpack_1, blocks_for(n), THREADS, 0, (int8_t *)bytes, src, n);
}

bl_status unpack_2_word_per_thread(void *bytes, const void *src, size_t n) {
    return BL_LAUNCH(unpack_2, blocks_for(n / 8), THREADS, 0, (uint64_t *)bytes,
                     (const uint32_t *)src, n);
}
