// Chapters 7 and 8: encoding and decoding Q8_0, Q4_0 and MXFP4.
#include "blocks.h"

#include "block_formats.h"
#include "overlap.h"
#include "tile.h"

enum {
    FLOAT_BYTES = BL_BLOCK * sizeof(float), // Of one block, decoded.
    TILE_BLOCKS = TILE_BYTES / FLOAT_BYTES,
    QUARTERS = 4,        // Threads that encode one block.
    SHORT_BLOCKS = 1024, // The most that encode_short_kernel() takes,
    SHORT_THREADS = 128  // in blocks of this many threads.
};

// A value from each half of a block.
typedef struct half_pair {
    float low, high;
} half_pair;

//! [extreme]
// bl_block_extreme() across four lanes that hold a quarter each. Q4_0 takes its sign from the first
// of equal magnitudes, so the order is kept throughout.
BL_DEVICE float shared_extreme(const float *low, const float *high) {
    half_pair mine = {0.0f, 0.0f};
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        mine.low = bl_extreme(mine.low, low[j]);
        mine.high = bl_extreme(mine.high, high[j]);
    }
    BL_UNROLL
    for (int delta = 1; delta < QUARTERS; delta *= 2) {
        const half_pair later = bl_shuffle_down(BL_ALL_LANES, mine, delta, QUARTERS);
        mine.low = bl_extreme(mine.low, later.low);
        mine.high = bl_extreme(mine.high, later.high);
    }
    return bl_shuffle(BL_ALL_LANES, bl_extreme(mine.low, mine.high), 0, QUARTERS);
}
//! [extreme]

//! [quarter]
// Encodes elements 4k..4k+3, which are `low`, and 4k+16..4k+19, which are `high`.
BL_DEVICE void encode_quarter(bl_q4_0 *block, unsigned k, const float *low, const float *high,
                              float extreme) {
    const bl_block_scale scale = bl_q4_0_scale(extreme);
    uint32_t word = 0;
    BL_UNROLL
    for (int j = 0; j < 4; j++)
        word |= (bl_q4_0_quantize(low[j], scale.inverse) | bl_q4_0_quantize(high[j], scale.inverse)
                                                               << 4)
                << 8 * j;
    bl_store_words_by(&block->q[4 * k], &word, 4, 2);
    if (k == 0)
        bl_vector_store(block->scale, &scale.stored, 2);
}
//! [quarter]

BL_DEVICE void encode_quarter(bl_q8_0 *block, unsigned k, const float *low, const float *high,
                              float extreme) {
    const bl_block_scale scale = bl_q8_0_scale(extreme);
    block_quarter words = {0, 0};
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        words.low |= ((uint32_t)bl_q8_0_quantize(low[j], scale.inverse) & 0xFF) << 8 * j;
        words.high |= ((uint32_t)bl_q8_0_quantize(high[j], scale.inverse) & 0xFF) << 8 * j;
    }
    bl_store_words_by(&block->q[4 * k], &words.low, 4, 2);
    bl_store_words_by(&block->q[4 * k + 16], &words.high, 4, 2);
    if (k == 0)
        bl_vector_store(block->scale, &scale.stored, 2);
}

BL_DEVICE void encode_quarter(bl_mxfp4 *block, unsigned k, const float *low, const float *high,
                              float extreme) {
    const bl_block_scale scale = bl_mxfp4_scale(extreme);
    BL_UNROLL
    for (unsigned j = 0; j < 4; j++)
        block->q[4 * k + j] = (uint8_t)(bl_mxfp4_quantize(low[j], scale.inverse) |
                                        bl_mxfp4_quantize(high[j], scale.inverse) << 4);
    if (k == 0)
        block->scale = (uint8_t)scale.stored;
}

//! [encode]
// Encodes `length` blocks, by way of the stages `input` and `output`.
template <bool TIDY, typename Block>
BL_DEVICE void encode_tile(Block *dst, const float *src, unsigned length, uint8_t *input,
                           uint8_t *output) {
    const unsigned thread = threadIdx.x;
    const unsigned k = thread % QUARTERS;
    stage_in<TIDY>(input, (const uint8_t *)src, length * FLOAT_BYTES, thread, THREADS);
    stage_wait();
    // Every lane is needed for the shuffles. Those past the end encode junk, which is left behind.
    for (unsigned pass = 0; pass < length; pass += THREADS / QUARTERS) {
        const unsigned b = pass + thread / QUARTERS;
        uint32_t words[8];
        stage_read_piece<VECTOR>(words, input, stage_offset<TIDY>(src), b * 8 + k);
        stage_read_piece<VECTOR>(words + 4, input, stage_offset<TIDY>(src), b * 8 + k + 4);
        float x[8];
        bl_fuse(x, words, sizeof x);
        encode_quarter((Block *)output + b, k, x, x + 4, shared_extreme(x, x + 4));
    }
    __syncthreads();
    stage_out<TIDY>((uint8_t *)dst, output, 0, length * (unsigned)sizeof(Block), thread, THREADS);
}
//! [encode]

template <typename Block>
__global__ void __launch_bounds__(THREADS)
    encode_blocks_kernel(Block *dst, const float *src, size_t blocks) {
    __shared__ __align__(VECTOR) uint8_t input[STAGE_SIZE(TILE_BYTES)];
    __shared__ __align__(VECTOR) uint8_t output[STAGE_SIZE(TILE_BLOCKS * sizeof(Block))];
    const size_t first = (size_t)blockIdx.x * TILE_BLOCKS;
    const unsigned length = tile_length(first, blocks, TILE_BLOCKS);
    wait_for_previous_kernel();
    if (length == TILE_BLOCKS && both_aligned(dst, src))
        encode_tile<true>(dst + first, src + first * BL_BLOCK, TILE_BLOCKS, input, output);
    else
        encode_tile<false>(dst + first, src + first * BL_BLOCK, length, input, output);
}

//! [short]
// For a vector on its way to a matrix product, what counts is the time to the last byte. So this
// kernel skips the stages and their barriers, and spreads over many multiprocessors.
template <typename Block>
__global__ void __launch_bounds__(SHORT_THREADS)
    encode_short_kernel(Block *dst, const float *src, size_t blocks) {
    const size_t mine = (blockIdx.x * SHORT_THREADS + threadIdx.x) / QUARTERS;
    const size_t b = mine < blocks ? mine : blocks - 1; // Spare lanes still join the shuffles.
    const unsigned k = threadIdx.x % QUARTERS;
    if (k == 0)
        prefetch((const uint8_t *)(src + b * BL_BLOCK), FLOAT_BYTES);
    wait_for_previous_kernel();
    float low[4], high[4];
    bl_vector_load(low, src + b * BL_BLOCK + 4 * k, VECTOR);
    bl_vector_load(high, src + b * BL_BLOCK + 4 * k + BL_BLOCK / 2, VECTOR);
    const float extreme = shared_extreme(low, high);
    if (mine < blocks)
        encode_quarter(&dst[b], k, low, high, extreme);
}
//! [short]

// Decodes quarter k of the block at an offset in a stage, into that block's place in another.
template <typename Block>
BL_DEVICE void decode_quarter(uint8_t *floats, const uint8_t *stage, unsigned at, unsigned k) {
    const Block *const block = (const Block *)(stage + at);
    uint32_t q[5] = {0}; // Just the words of this quarter, placed as if it were the first.
    BL_UNROLL
    for (unsigned byte = 0; byte < sizeof block->q; byte += 16)
        stage_read<4>(&q[byte / 4], stage, at + (unsigned)offsetof(Block, q) + byte + 4 * k);
    const block_quarter integers = block_integers(block, q, 0);
    const float step = block_step(block);
    float low[4], high[4];
    BL_UNROLL
    for (int j = 0; j < 4; j++) {
        low[j] =
            bl_fixed_to_f32(bl_sign_extend(integers.low >> 8 * j, 8) - block_bias<Block>, step);
        high[j] =
            bl_fixed_to_f32(bl_sign_extend(integers.high >> 8 * j, 8) - block_bias<Block>, step);
    }
    bl_vector_store(floats + k * VECTOR, low, VECTOR);
    bl_vector_store(floats + k * VECTOR + FLOAT_BYTES / 2, high, VECTOR);
}

template <bool TIDY, typename Block>
BL_DEVICE void decode_tile(float *dst, const Block *src, unsigned length, uint8_t *input,
                           uint8_t *output) {
    const unsigned thread = threadIdx.x;
    const unsigned block_size = sizeof(Block);
    stage_in<TIDY>(input, (const uint8_t *)src, length * block_size, thread, THREADS);
    stage_wait();
    for (unsigned pass = 0; pass < length; pass += THREADS / QUARTERS) {
        const unsigned b = pass + thread / QUARTERS;
        decode_quarter<Block>(output + b * FLOAT_BYTES, input,
                              stage_offset<TIDY>(src) + b * block_size, thread % QUARTERS);
    }
    __syncthreads();
    stage_out<TIDY>((uint8_t *)dst, output, 0, length * FLOAT_BYTES, thread, THREADS);
}

template <typename Block>
__global__ void __launch_bounds__(THREADS)
    decode_blocks_kernel(float *dst, const Block *src, size_t blocks) {
    __shared__ __align__(VECTOR) uint8_t input[STAGE_SIZE(TILE_BLOCKS * sizeof(Block))];
    __shared__ __align__(VECTOR) uint8_t output[STAGE_SIZE(TILE_BYTES)];
    const size_t first = (size_t)blockIdx.x * TILE_BLOCKS;
    const unsigned length = tile_length(first, blocks, TILE_BLOCKS);
    if (length == TILE_BLOCKS && both_aligned(dst, src))
        decode_tile<true>(dst + first * BL_BLOCK, src + first, TILE_BLOCKS, input, output);
    else
        decode_tile<false>(dst + first * BL_BLOCK, src + first, length, input, output);
}

template <typename Block>
static bl_status encode(void *dst, const float *src, size_t blocks, bl_stream stream) {
    if (blocks <= SHORT_BLOCKS && bl_is_aligned(dst, 2) && bl_is_aligned(src, VECTOR))
        return launch_overlapped(encode_short_kernel<Block>,
                                 tile_count(blocks * QUARTERS, SHORT_THREADS), SHORT_THREADS,
                                 stream, (Block *)dst, src, blocks);
    return launch_overlapped(encode_blocks_kernel<Block>, tile_count(blocks, TILE_BLOCKS), THREADS,
                             stream, (Block *)dst, src, blocks);
}

template <typename Block>
static bl_status decode(float *dst, const void *src, size_t blocks, bl_stream stream) {
    return BL_LAUNCH(decode_blocks_kernel<Block>, tile_count(blocks, TILE_BLOCKS), THREADS, stream,
                     dst, (const Block *)src, blocks);
}

bl_status bl_internal_encode_blocks(void *dst, const float *src, size_t n, bl_format format,
                                    bl_stream stream) {
    switch (format) {
    case BL_Q4_0: return encode<bl_q4_0>(dst, src, n / BL_BLOCK, stream);
    case BL_Q8_0: return encode<bl_q8_0>(dst, src, n / BL_BLOCK, stream);
    case BL_MXFP4: return encode<bl_mxfp4>(dst, src, n / BL_BLOCK, stream);
    default: return BL_ERROR_FORMAT;
    }
}

bl_status bl_internal_decode_blocks(float *dst, const void *src, size_t n, bl_format format,
                                    bl_stream stream) {
    switch (format) {
    case BL_Q4_0: return decode<bl_q4_0>(dst, src, n / BL_BLOCK, stream);
    case BL_Q8_0: return decode<bl_q8_0>(dst, src, n / BL_BLOCK, stream);
    case BL_MXFP4: return decode<bl_mxfp4>(dst, src, n / BL_BLOCK, stream);
    default: return BL_ERROR_FORMAT;
    }
}
