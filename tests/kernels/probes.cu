// Small kernels whose compiled code compiled_code.sh reads.
#include <bitlane/kernel.h>

struct particle {
    double position[3];
    float mass;
    uint16_t kind;
};

struct record {
    uint32_t word[12];
};

extern "C" __global__ void wide_load(float *dst, const float *src) {
    float x[4];
    bl_vector_load(x, src + 4 * threadIdx.x, sizeof x);
    dst[threadIdx.x] = x[0] + x[1] + x[2] + x[3];
}

extern "C" __global__ void wide_readonly_load(float *dst, const float *src) {
    float x[4];
    bl_vector_load_readonly(x, src + 4 * threadIdx.x, sizeof x);
    dst[threadIdx.x] = x[0] + x[1] + x[2] + x[3];
}

extern "C" __global__ void long_load(float *dst, const float *src) {
    float x[16];
    bl_vector_load(x, src + 16 * threadIdx.x, sizeof x);
    for (const float element : x)
        dst[threadIdx.x] += element;
}

extern "C" __global__ void block_dot(float *dst, const bl_q4_0 *weights, const bl_q8_0 *x) {
    dst[threadIdx.x] = bl_q4_0_dot(&weights[threadIdx.x], &x[threadIdx.x]);
}

extern "C" __global__ void wide_store(float *dst, float a) {
    const float x[4] = {a, a + 1, a + 2, a + 3};
    bl_vector_store(dst + 4 * threadIdx.x, x, sizeof x);
}

extern "C" __global__ void lysed_struct(particle *dst, const particle *src) {
    uint32_t words[BL_WORDS(sizeof(particle))];
    bl_load_words(words, &src[threadIdx.x], sizeof(particle));
    particle p;
    bl_fuse(&p, words, sizeof p);
    p.mass *= 2;
    p = bl_shuffle_xor(BL_ALL_LANES, p, 1, BL_WARP_SIZE);
    bl_lyse(words, &p, sizeof p);
    bl_store_words(&dst[threadIdx.x], words, sizeof p);
}

extern "C" __global__ void transposed_struct(record *dst, const record *src, int count) {
    record mine = bl_warp_load(src, count);
    mine.word[5] += mine.word[0];
    bl_warp_store(dst, mine, count);
}

// These two have the faults that the script looks for, to show that it would see them.

extern "C" __global__ void narrow_load(float *dst, const float *src) {
    float x[4];
    memcpy(x, src + 4 * threadIdx.x, sizeof x);
    dst[threadIdx.x] = x[0] + x[1] + x[2] + x[3];
}

extern "C" __global__ void spilled_struct(uint32_t *dst, const record *src, int index) {
    record mine = src[threadIdx.x];
    mine.word[index] += 1;
    dst[threadIdx.x] = mine.word[index / 2];
}
