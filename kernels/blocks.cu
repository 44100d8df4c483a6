// Chapters 7 and 8: the fast encoders and decoders of blocks.
#include "blocks.h"

#include "formats/mxfp4.h"
#include "formats/q4_0.h"
#include "formats/q8_0.h"
#include "fp4_encode.h"
#include "magnitudes.h"
#include "overlap.h"
#include "prefetch.h"
#include "tile.h"

enum {
    FLOAT_BYTES = BL_BLOCK * sizeof(float), // Of one block, decoded.
    TILE_FLOATS = TILE_BYTES / sizeof(float),
    TILE_BLOCKS = TILE_BYTES / FLOAT_BYTES,
    LANES_A_BLOCK = 4,     // Threads that take one block, an eight each.
    LONGEST_VECTOR = 65536 // The most values that encode_vector_kernel() takes.
};

// The eights in a block, and in each run of it that has a scale of its own.
template <typename Block> constexpr unsigned BLOCK_EIGHTS = LANES_A_BLOCK;
template <typename Block> constexpr unsigned RUN_EIGHTS = LANES_A_BLOCK;
template <> constexpr unsigned BLOCK_EIGHTS<bl_nvfp4> = 8;
template <> constexpr unsigned RUN_EIGHTS<bl_nvfp4> = 2;

// A value from each half of a block.
typedef struct half_pair {
    float low, high;
} half_pair;

// The larger of a magnitude and |x|, unless x is NaN.
BL_DEVICE float larger_magnitude(float magnitude, float x) {
#ifdef __CUDA_ARCH__
    return fmaxf(magnitude, fabsf(x));
#else // The host's fmaxf() does not pass over a signalling NaN.
    return fabsf(bl_extreme(magnitude, x));
#endif
}

// The largest magnitude in a run, whose lanes hold an eight each.
template <typename Block>
BL_DEVICE float shared_extreme(const Block *, const float *low, const float *high) {
    float magnitude = 0.0f;
    BL_UNROLL
    for (int j = 0; j < 4; j++)
        magnitude = larger_magnitude(larger_magnitude(magnitude, low[j]), high[j]);
    return bl_group_reduce(BL_ALL_LANES, magnitude, larger_magnitude, RUN_EIGHTS<Block>);
}

// bl_block_extreme() across four lanes that hold an eight each. Q4_0 takes its sign from the first
// of equal magnitudes, so the order is kept throughout.
BL_DEVICE float shared_extreme(const bl_q4_0 *, const float *low, const float *high) {
    half_pair mine = {0.0f, 0.0f};
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        mine.low = bl_extreme(mine.low, low[j]);
        mine.high = bl_extreme(mine.high, high[j]);
    }
    BL_UNROLL
    for (int delta = 1; delta < LANES_A_BLOCK; delta *= 2) {
        const half_pair later = bl_shuffle_down(BL_ALL_LANES, mine, delta, LANES_A_BLOCK);
        mine.low = bl_extreme(mine.low, later.low);
        mine.high = bl_extreme(mine.high, later.high);
    }
    return bl_shuffle(BL_ALL_LANES, bl_extreme(mine.low, mine.high), 0, LANES_A_BLOCK);
}

// Encodes `length` blocks, by way of the stages `input` and `output`.
template <bool ALIGNED, typename Block>
BL_DEVICE void encode_tile(Block *dst, const float *src, unsigned length, uint8_t *input,
                           uint8_t *output) {
    const unsigned thread = threadIdx.x;
    const unsigned eights = length * BLOCK_EIGHTS<Block>, RUN = RUN_EIGHTS<Block>;
    const unsigned threads = tile_threads<ALIGNED>();
    stage_tile<ALIGNED>(input, (const uint8_t *)src, eights * 2 * VECTOR);
    // Every lane is needed for the shuffles. Those past the end encode junk, which is left behind.
    UNROLL_IF_ALIGNED
    for (unsigned pass = 0; pass < eights; pass += threads) {
        const unsigned low = 2 * pass + thread / RUN * 2 * RUN + thread % RUN; // In vectors.
        uint32_t words[8];
        stage_read_piece<VECTOR>(words, input, stage_offset<ALIGNED>(src), low);
        stage_read_piece<VECTOR>(words + 4, input, stage_offset<ALIGNED>(src), low + RUN);
        float x[8];
        bl_fuse(x, words, sizeof x);
        Block *const block = (Block *)output + (pass + thread) / BLOCK_EIGHTS<Block>;
        encode_eight(block, thread % BLOCK_EIGHTS<Block>, x, x + 4,
                     shared_extreme(block, x, x + 4));
    }
    __syncthreads();
    stage_out<ALIGNED>((uint8_t *)dst, output, 0, length * (unsigned)sizeof(Block), thread,
                       threads);
}

template <typename Block>
__global__ void __launch_bounds__(THREADS)
    encode_blocks_kernel(Block *dst, const float *src, size_t blocks) {
    const unsigned ELEMENTS = 8 * BLOCK_EIGHTS<Block>, TILE = TILE_FLOATS / ELEMENTS;
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t input[STAGE_SIZE(TILE_BYTES)];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t output[STAGE_SIZE(TILE * sizeof(Block))];
    const size_t first = (size_t)blockIdx.x * TILE;
    const unsigned length = tile_length(first, blocks, TILE);
    wait_for_previous_kernel();
    if (length == TILE && both_aligned(dst, src))
        encode_tile<true>(dst + first, src + first * ELEMENTS, TILE, input, output);
    else
        encode_tile<false>(dst + first, src + first * ELEMENTS, length, input, output);
}

// For a vector on its way to a matrix product, what counts is the time to the last byte. So this
// kernel skips the stages and their barriers, and each thread has just one value.
static __global__ void __launch_bounds__(THREADS)
    encode_vector_kernel(bl_q8_0 *dst, const float *src, size_t n) {
    const unsigned first = blockIdx.x * THREADS, i = first + threadIdx.x;
    if (i >= n)
        return; // A warp is a block of values, so all of it leaves.
    if (threadIdx.x == 0)
        prefetch((const uint8_t *)(src + first), tile_length(first, n, THREADS) * sizeof *src);
    wait_for_previous_kernel();
    const float x = src[i];
    const bl_block_scale scale = bl_q8_0_scale(warp_largest(larger_magnitude(0.0f, x)));
    bl_q8_0 *const block = &dst[i / BL_BLOCK];
    const unsigned j = i % BL_BLOCK;
    block->q[j] = (int8_t)bl_q8_0_quantize(x, scale.inverse);
    if (j < sizeof block->scale)
        block->scale[j] = (uint8_t)(scale.stored >> 8 * j);
}

// Decodes eight k of the block at an offset in a stage, into that block's place in another.
template <typename Block>
BL_DEVICE void decode_eight(uint8_t *floats, const uint8_t *stage, unsigned at, unsigned k) {
    const Block *const block = (const Block *)(stage + at);
    uint32_t q[5] = {0}; // Just the words of this eight, placed as if it were the first.
    BL_UNROLL
    for (unsigned byte = 0; byte < sizeof block->q; byte += 16)
        stage_read<4>(&q[byte / 4], stage, at + (unsigned)offsetof(Block, q) + byte + 4 * k);
    const eight_bytes integers = block_integers(block, q, 0);
    const float step = block_step(block);
    float low[4], high[4];
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        low[j] =
            bl_fixed_to_f32(bl_sign_extend(integers.low >> 8 * j, 8) - block_bias(block), step);
        high[j] =
            bl_fixed_to_f32(bl_sign_extend(integers.high >> 8 * j, 8) - block_bias(block), step);
    }
    bl_vector_store(floats + k * VECTOR, low, VECTOR);
    bl_vector_store(floats + k * VECTOR + FLOAT_BYTES / 2, high, VECTOR);
}

template <bool ALIGNED, typename Block>
BL_DEVICE void decode_tile(float *dst, const Block *src, unsigned length, uint8_t *input,
                           uint8_t *output) {
    const unsigned thread = threadIdx.x;
    const unsigned block_size = sizeof(Block);
    stage_in<ALIGNED>(input, (const uint8_t *)src, length * block_size, thread, THREADS);
    stage_wait();
    UNROLL_IF_ALIGNED
    for (unsigned pass = 0; pass < length; pass += THREADS / LANES_A_BLOCK) {
        const unsigned b = pass + thread / LANES_A_BLOCK;
        decode_eight<Block>(output + b * FLOAT_BYTES, input,
                            stage_offset<ALIGNED>(src) + b * block_size, thread % LANES_A_BLOCK);
    }
    __syncthreads();
    stage_out<ALIGNED>((uint8_t *)dst, output, 0, length * FLOAT_BYTES, thread, THREADS);
}

template <typename Block>
__global__ void __launch_bounds__(THREADS)
    decode_blocks_kernel(float *dst, const Block *src, size_t blocks) {
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t input[STAGE_SIZE(TILE_BLOCKS * sizeof(Block))];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t output[STAGE_SIZE(TILE_BYTES)];
    const size_t first = (size_t)blockIdx.x * TILE_BLOCKS;
    const unsigned length = tile_length(first, blocks, TILE_BLOCKS);
    if (length == TILE_BLOCKS && both_aligned(dst, src))
        decode_tile<true>(dst + first * BL_BLOCK, src + first, TILE_BLOCKS, input, output);
    else
        decode_tile<false>(dst + first * BL_BLOCK, src + first, length, input, output);
}

template <typename Block>
static bl_status encode(void *dst, const float *src, size_t n, bl_stream stream) {
    return launch_overlapped(encode_blocks_kernel<Block>, tile_count(n, TILE_FLOATS),
                             threads_for(dst, src), stream, (Block *)dst, src,
                             n / (8 * BLOCK_EIGHTS<Block>));
}

static bl_status encode_q8_0(void *dst, const float *src, size_t n, bl_stream stream) {
    if (n > LONGEST_VECTOR)
        return encode<bl_q8_0>(dst, src, n, stream);
    return launch_overlapped(encode_vector_kernel, tile_count(n, THREADS), THREADS, stream,
                             (bl_q8_0 *)dst, src, n);
}

template <typename Block>
static bl_status decode(float *dst, const void *src, size_t n, bl_stream stream) {
    const size_t blocks = n / BL_BLOCK;
    return BL_LAUNCH(decode_blocks_kernel<Block>, tile_count(blocks, TILE_BLOCKS), THREADS, stream,
                     dst, (const Block *)src, blocks);
}

// What is not here gets the generic kernels.
static const struct {
    bl_format format;
    block_encoder *encode;
    block_decoder *decode;
} fast[] = {
    {BL_Q4_0, encode<bl_q4_0>, decode<bl_q4_0>},
    {BL_Q8_0, encode_q8_0, decode<bl_q8_0>},
    {BL_MXFP4, encode<bl_mxfp4>, decode<bl_mxfp4>},
    {BL_NVFP4, encode<bl_nvfp4>, NULL},
};

block_encoder *bl_internal_block_encoder(bl_format format) {
    for (size_t i = 0; i < sizeof fast / sizeof *fast; i++)
        if (fast[i].format == format && fast[i].encode)
            return fast[i].encode;
    return bl_internal_generic_launchers(format).encode;
}

block_decoder *bl_internal_block_decoder(bl_format format) {
    for (size_t i = 0; i < sizeof fast / sizeof *fast; i++)
        if (fast[i].format == format && fast[i].decode)
            return fast[i].decode;
    return bl_internal_generic_launchers(format).decode;
}
