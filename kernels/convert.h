// The one kernel behind every conversion that treats each element alike.
#ifndef BITLANE_KERNELS_CONVERT_H
#define BITLANE_KERNELS_CONVERT_H

#include "tile.h"

// The elements that a thread converts at once: one vector's worth on the wider side.
typedef struct element_group {
    size_t first;   // The index of the first.
    unsigned count; // How many exist from there on. What lies beyond the array is junk.
} element_group;

//! [kernel]
// Converts elements of IN bits to elements of OUT bits. `convert` turns one group's words into
// another's, and `rule` carries its parameters.
template <unsigned IN, unsigned OUT, typename Rule,
          void (*convert)(uint32_t *out, const uint32_t *in, element_group group, Rule rule)>
__global__ void __launch_bounds__(THREADS)
    convert_kernel(uint8_t *dst, const uint8_t *src, size_t n, Rule rule) {
    const unsigned GROUP = 8 * VECTOR / (IN > OUT ? IN : OUT);
    const unsigned TILE = GROUP * THREADS * DEPTH;
    const unsigned IN_BYTES = GROUP * IN / 8;
    const unsigned OUT_BYTES = GROUP * OUT / 8;
    __shared__ __align__(VECTOR) uint8_t input[STAGE_SIZE(TILE * IN / 8)];
    __shared__ __align__(VECTOR) uint8_t output[STAGE_SIZE(TILE * OUT / 8)];

    const size_t first = (size_t)blockIdx.x * TILE;
    const unsigned length = tile_length(first, n, TILE);
    src += first / 8 * IN;
    dst += first / 8 * OUT;
    stage_in(input, src, (length * IN + 7) / 8, threadIdx.x, THREADS);
    stage_wait();

    BL_UNROLL
    for (unsigned pass = 0; pass < DEPTH; pass++) {
        const unsigned g = pass * THREADS + threadIdx.x;
        if (g * GROUP >= length)
            break;
        const element_group group = {first + g * GROUP, length - g * GROUP};
        uint32_t in[BL_WORDS(IN_BYTES)];
        uint32_t out[BL_WORDS(OUT_BYTES)];
        stage_read<IN_BYTES>(in, input, stage_offset(src) + g * IN_BYTES);
        convert(out, in, group, rule);
        bl_store_words_by(output + g * OUT_BYTES, out, OUT_BYTES, bl_word_size(OUT_BYTES, VECTOR));
    }
    __syncthreads();
    stage_out(dst, output, 0, (length * OUT + 7) / 8, THREADS);
}
//! [kernel]

template <unsigned IN, unsigned OUT, typename Rule,
          void (*convert)(uint32_t *, const uint32_t *, element_group, Rule)>
static bl_status launch_convert(void *dst, const void *src, size_t n, Rule rule, void *stream) {
    if (n == 0)
        return BL_OK;
    const unsigned tiles = tile_count(n, 8 * TILE_BYTES / (IN > OUT ? IN : OUT));
    const auto kernel = convert_kernel<IN, OUT, Rule, convert>;
    return BL_LAUNCH(kernel, tiles, THREADS, stream, (uint8_t *)dst, (const uint8_t *)src, n, rule);
}

//! [encode_group]
// Turns a vector of floats or doubles into codes of BITS bits, one by one.
template <typename Real, unsigned BITS, typename Rule,
          uint32_t (*encode)(Real x, size_t index, Rule rule)>
BL_DEVICE void encode_group(uint32_t *out, const uint32_t *in, element_group group, Rule rule) {
    Real x[VECTOR / sizeof(Real)];
    bl_fuse(x, in, sizeof x);
    uint64_t codes = 0;
    BL_UNROLL
    for (unsigned j = 0; j < VECTOR / sizeof(Real); j++)
        if (j < group.count) // So the last byte's spare bits stay zero.
            codes |= (uint64_t)(encode(x[j], group.first + j, rule) & bl_low_mask(BITS))
                     << j * BITS;
    bl_lyse(out, &codes, VECTOR / sizeof(Real) * BITS / 8);
}
//! [encode_group]

// The reverse. `decode` finds its code in the low bits of a word, with junk above.
template <typename Real, unsigned BITS, typename Rule, Real (*decode)(uint32_t code, Rule rule)>
BL_DEVICE void decode_group(uint32_t *out, const uint32_t *in, element_group, Rule rule) {
    Real x[VECTOR / sizeof(Real)];
    BL_UNROLL
    for (unsigned j = 0; j < VECTOR / sizeof(Real); j++)
        x[j] = decode(in[j * BITS / 32] >> j * BITS % 32, rule);
    bl_lyse(out, x, sizeof x);
}

template <typename Real, unsigned BITS, typename Rule, uint32_t (*encode)(Real, size_t, Rule)>
static bl_status launch_encode(void *dst, const Real *src, size_t n, Rule rule, void *stream) {
    return launch_convert<8 * sizeof(Real), BITS, Rule, encode_group<Real, BITS, Rule, encode>>(
        dst, src, n, rule, stream);
}

template <typename Real, unsigned BITS, typename Rule, Real (*decode)(uint32_t, Rule)>
static bl_status launch_decode(Real *dst, const void *src, size_t n, Rule rule, void *stream) {
    return launch_convert<BITS, 8 * sizeof(Real), Rule, decode_group<Real, BITS, Rule, decode>>(
        dst, src, n, rule, stream);
}

#endif
