// Chapter 5: steps toward a fast copy from float to int8.
#include "grid.h"
#include "steps.h"

//! [to_int8_1]
static __global__ void to_int8_1(int8_t *dst, const float *src, size_t n, float gain) {
    const size_t i = thread_number();
    if (i < n)
        dst[i] = (int8_t)bl_fixed_from_f32(src[i], gain, bl_int_range(8));
}
//! [to_int8_1]

//! [to_int8_2]
// Four elements a thread: one 16-byte load, and one 4-byte store.
static __global__ void to_int8_2(int8_t *dst, const float *src, size_t n, float gain) {
    const size_t i = thread_number() * 4;
    if (i < n) {
        float x[4];
        int8_t q[4];
        bl_vector_load(x, src + i, sizeof x);
        for (int j = 0; j < 4; j++)
            q[j] = (int8_t)bl_fixed_from_f32(x[j], gain, bl_int_range(8));
        bl_vector_store(dst + i, q, sizeof q);
    }
}
//! [to_int8_2]

bl_status to_int8_1_element_per_thread(void *dst, const float *src, size_t n, float gain) {
    return BL_LAUNCH(to_int8_1, blocks_for(n), THREADS, 0, (int8_t *)dst, src, n, gain);
}

bl_status to_int8_2_vector_per_thread(void *dst, const float *src, size_t n, float gain) {
    return BL_LAUNCH(to_int8_2, blocks_for(n / 4), THREADS, 0, (int8_t *)dst, src, n, gain);
}
