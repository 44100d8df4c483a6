// Cut the message into a head, a body of aligned vectors, and a tail. The first few threads take a
// byte each of the head and of the tail, which is one request for each.
//
// The key counts from the start of the message, not from an aligned address. So the body starts
// head % 4 bytes into the key, and needs the key turned by that much. A funnel shift of a word with
// itself is just that rotation. Every word of the body lies a multiple of 4 further on, so the one
// turned key serves them all.

#include "given.h"

#include <bitlane/kernel.h>

static __device__ void unmask_byte(uint8_t *data, size_t i, uint32_t key) {
    data[i] ^= (uint8_t)(key >> i % 4 * 8);
}

__global__ void unmask_kernel(uint8_t *data, size_t n, uint32_t key) {
    const size_t t = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const bl_split split = bl_split_for(data, n, 16);
    if (t < split.head)
        unmask_byte(data, t, key);
    if (t < split.body / 16) {
        const uint32_t turned = bl_funnel(key, key, split.head % 4);
        uint8_t *const at = data + split.head + 16 * t;
        uint32_t words[4];
        bl_vector_load(words, at, sizeof words);
        for (int j = 0; j < 4; j++)
            words[j] ^= turned;
        bl_vector_store(at, words, sizeof words);
    }
    if (t < split.tail)
        unmask_byte(data, split.head + split.body + t, key);
}

bl_status unmask(uint8_t *data, size_t n, uint32_t key) {
    return BL_LAUNCH(unmask_kernel, (unsigned)(n / 16 / 64 + 1), 64, NULL, data, n, key);
}
