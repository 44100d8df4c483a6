// The one kernel behind every conversion that treats each element alike. It has three blanks: the
// bits of an element going IN and coming OUT, and a function that converts one group of elements.
#ifndef BITLANE_KERNELS_CONVERT_H
#define BITLANE_KERNELS_CONVERT_H

#include "tile.h"

// What a conversion is told. Each reads only the members that it needs.
typedef struct conversion_settings {
    bl_field field;
    bl_range range;
    int32_t zero_point;
    float scale;      // The gain, step or scale,
    double scale_f64; // and the same for doubles.
    const uint32_t *random;
} conversion_settings;

// The elements that a thread converts at once: one vector's worth on the wider side.
typedef struct element_group {
    size_t first;   // The index of the first.
    unsigned count; // How many exist from there on. What lies beyond the array is junk.
} element_group;

// Turns one group's words into another's.
typedef void group_converter(uint32_t *out, const uint32_t *in, element_group group,
                             conversion_settings how);

// Sizes that the compiler must know, for arrays. In C these would be macros.
#define CONSTANT_FUNCTION static constexpr __host__ __device__

CONSTANT_FUNCTION unsigned group_length(unsigned in_bits, unsigned out_bits) {
    return 8 * VECTOR / (in_bits > out_bits ? in_bits : out_bits);
}

// Memory is fastest with few loads in flight, so long as they hide the arithmetic. That takes two
// groups a thread, but for floats to 16 bits only one, which needs no stage if it is aligned.
CONSTANT_FUNCTION bool skips_stage(unsigned in_bits, unsigned out_bits) {
    return in_bits == 32 && out_bits == 16;
}

// Misaligned arrays take more arithmetic, much of it once a tile, so their tiles are twice as long.
CONSTANT_FUNCTION unsigned whole_tile_length(unsigned in_bits, unsigned out_bits, bool aligned) {
    const unsigned groups = (skips_stage(in_bits, out_bits) ? 1 : 2) * THREADS;
    return (aligned ? 1 : 2) * groups * group_length(in_bits, out_bits);
}

// Converts the `length` elements from `first` on, by way of the stages `input` and `output`.
template <bool ALIGNED, unsigned IN, unsigned OUT, group_converter convert>
BL_DEVICE void convert_tile(uint8_t *dst, const uint8_t *src, size_t first, unsigned length,
                            conversion_settings how, uint8_t *input, uint8_t *output) {
    const unsigned GROUP = group_length(IN, OUT);
    const unsigned IN_BYTES = GROUP * IN / 8;
    const unsigned OUT_BYTES = GROUP * OUT / 8;
    const unsigned threads = tile_threads<ALIGNED>();
    stage_tile<ALIGNED>(input, src + first / 8 * IN, (length * IN + 7) / 8);
    UNROLL_IF_ALIGNED
    for (unsigned pass = 0; pass * GROUP < length; pass += threads) {
        const unsigned g = pass + threadIdx.x;
        if (!ALIGNED && g * GROUP >= length)
            break;
        const element_group group = {first + g * GROUP, ALIGNED ? GROUP : length - g * GROUP};
        uint32_t in[BL_WORDS(IN_BYTES)];
        uint32_t out[BL_WORDS(OUT_BYTES)];
        stage_read_piece<IN_BYTES>(in, input, stage_offset<ALIGNED>(src), g);
        convert(out, in, group, how);
        bl_store_words_by(output + g * OUT_BYTES, out, OUT_BYTES, bl_word_size(OUT_BYTES, VECTOR));
    }
    __syncthreads();
    stage_out<ALIGNED>(dst + first / 8 * OUT, output, 0, (length * OUT + 7) / 8, threadIdx.x,
                       threads);
}

// Converts a whole, aligned tile from global memory straight to global memory.
template <unsigned IN, unsigned OUT, group_converter convert>
BL_DEVICE void convert_without_stage(uint8_t *dst, const uint8_t *src, size_t first,
                                     conversion_settings how) {
    const unsigned GROUP = group_length(IN, OUT);
    const element_group group = {first + threadIdx.x * GROUP, GROUP};
    uint32_t in[BL_WORDS(GROUP * IN / 8)];
    uint32_t out[BL_WORDS(GROUP * OUT / 8)];
    bl_vector_load(in, src + group.first * (IN / 8), sizeof in);
    convert(out, in, group, how);
    bl_vector_store(dst + group.first * (OUT / 8), out, sizeof out);
}

template <unsigned IN, unsigned OUT, group_converter convert>
__global__ void __launch_bounds__(THREADS)
    convert_kernel(uint8_t *dst, const uint8_t *src, size_t n, unsigned tile,
                   conversion_settings how) {
    const unsigned SHORT = whole_tile_length(IN, OUT, true);
    const unsigned LONG = whole_tile_length(IN, OUT, false);
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t input[STAGE_SIZE(LONG * IN / 8)];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t output[STAGE_SIZE(LONG * OUT / 8)];
    const size_t first = (size_t)blockIdx.x * tile;
    const unsigned length = tile_length(first, n, tile);
    if (tile == LONG || length < SHORT)
        convert_tile<false, IN, OUT, convert>(dst, src, first, length, how, input, output);
    else if constexpr (skips_stage(IN, OUT))
        convert_without_stage<IN, OUT, convert>(dst, src, first, how);
    else
        convert_tile<true, IN, OUT, convert>(dst, src, first, SHORT, how, input, output);
}

template <unsigned IN, unsigned OUT, group_converter convert>
static bl_status launch_convert(void *dst, const void *src, size_t n, conversion_settings how,
                                void *stream) {
    if (n == 0)
        return BL_OK;
    const unsigned tile = whole_tile_length(IN, OUT, both_aligned(dst, src));
    // Random words are loaded as they are needed, and it takes every thread to hide that.
    const unsigned threads = how.random ? (unsigned)THREADS : threads_for(dst, src);
    return BL_LAUNCH((convert_kernel<IN, OUT, convert>), tile_count(n, tile), threads, stream,
                     (uint8_t *)dst, (const uint8_t *)src, n, tile, how);
}

// launch_convert(), with its blanks filled in.
typedef bl_status conversion_launcher(void *dst, const void *src, size_t n, conversion_settings how,
                                      void *stream);

#endif
