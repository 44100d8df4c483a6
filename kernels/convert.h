// The one kernel behind every conversion that treats each element alike.
#ifndef BITLANE_KERNELS_CONVERT_H
#define BITLANE_KERNELS_CONVERT_H

#include "tile.h"

// The elements that a thread converts at once: one vector's worth on the wider side.
typedef struct element_group {
    size_t first;   // The index of the first.
    unsigned count; // How many exist from there on. What lies beyond the array is junk.
} element_group;

// Memory is fastest with few loads in flight, so long as they hide the arithmetic. That takes two
// groups a thread, but for floats to 16 bits only one, which needs no stage if it is aligned.
template <unsigned IN, unsigned OUT> constexpr bool is_direct = IN == 32 && OUT == 16;
template <unsigned IN, unsigned OUT> constexpr unsigned passes = is_direct<IN, OUT> ? 1 : 2;

// The elements in a group and in a tile, when those of IN bits become those of OUT bits.
template <unsigned IN, unsigned OUT>
constexpr unsigned group_size = 8 * VECTOR / (IN > OUT ? IN : OUT);
template <unsigned IN, unsigned OUT>
constexpr unsigned tile_size = (passes<IN, OUT> * THREADS) * group_size<IN, OUT>;

// Turns one group's words into another's. `rule` carries the parameters.
template <typename Rule>
using converter = void (*)(uint32_t *out, const uint32_t *in, element_group group, Rule rule);

//! [tile]
// Converts the `length` elements from `first` on, by way of the stages `input` and `output`.
template <bool TIDY, unsigned IN, unsigned OUT, typename Rule, converter<Rule> convert>
BL_DEVICE void convert_tile(uint8_t *dst, const uint8_t *src, size_t first, unsigned length,
                            Rule rule, uint8_t *input, uint8_t *output) {
    const unsigned GROUP = group_size<IN, OUT>;
    const unsigned IN_BYTES = GROUP * IN / 8;
    const unsigned OUT_BYTES = GROUP * OUT / 8;
    stage_in<TIDY>(input, src + first / 8 * IN, (length * IN + 7) / 8, threadIdx.x, THREADS);
    stage_wait();
    for (unsigned pass = 0; pass * GROUP < length; pass += THREADS) {
        const unsigned g = pass + threadIdx.x;
        if (!TIDY && g * GROUP >= length)
            break;
        const element_group group = {first + g * GROUP, TIDY ? GROUP : length - g * GROUP};
        uint32_t in[BL_WORDS(IN_BYTES)];
        uint32_t out[BL_WORDS(OUT_BYTES)];
        stage_read_piece<IN_BYTES>(in, input, stage_offset<TIDY>(src), g);
        convert(out, in, group, rule);
        bl_store_words_by(output + g * OUT_BYTES, out, OUT_BYTES, bl_word_size(OUT_BYTES, VECTOR));
    }
    __syncthreads();
    stage_out<TIDY>(dst + first / 8 * OUT, output, 0, (length * OUT + 7) / 8, threadIdx.x, THREADS);
}
//! [tile]

// Converts the whole, aligned group from `first` on, from global memory straight to global memory.
template <unsigned IN, unsigned OUT, typename Rule, converter<Rule> convert>
BL_DEVICE void convert_directly(uint8_t *dst, const uint8_t *src, size_t first, Rule rule) {
    const unsigned GROUP = group_size<IN, OUT>;
    uint32_t in[BL_WORDS(GROUP * IN / 8)];
    uint32_t out[BL_WORDS(GROUP * OUT / 8)];
    bl_vector_load(in, src + first * (IN / 8), sizeof in);
    convert(out, in, element_group{first, GROUP}, rule);
    bl_vector_store(dst + first * (OUT / 8), out, sizeof out);
}

//! [kernel]
template <unsigned IN, unsigned OUT, typename Rule, converter<Rule> convert>
__global__ void __launch_bounds__(THREADS)
    convert_kernel(uint8_t *dst, const uint8_t *src, size_t n, Rule rule) {
    const unsigned TILE = tile_size<IN, OUT>;
    __shared__ __align__(VECTOR) uint8_t input[STAGE_SIZE(TILE * IN / 8)];
    __shared__ __align__(VECTOR) uint8_t output[STAGE_SIZE(TILE * OUT / 8)];
    const size_t first = (size_t)blockIdx.x * TILE;
    const unsigned length = tile_length(first, n, TILE);
    if (length < TILE || !both_aligned(dst, src))
        convert_tile<false, IN, OUT, Rule, convert>(dst, src, first, length, rule, input, output);
    else if constexpr (is_direct<IN, OUT>)
        convert_directly<IN, OUT, Rule, convert>(dst, src,
                                                 first + threadIdx.x * group_size<IN, OUT>, rule);
    else
        convert_tile<true, IN, OUT, Rule, convert>(dst, src, first, TILE, rule, input, output);
}
//! [kernel]

template <unsigned IN, unsigned OUT, typename Rule, converter<Rule> convert>
static bl_status launch_convert(void *dst, const void *src, size_t n, Rule rule, void *stream) {
    if (n == 0)
        return BL_OK;
    const unsigned tiles = tile_count(n, tile_size<IN, OUT>);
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
