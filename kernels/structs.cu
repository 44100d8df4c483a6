// Chapter 6: an array of structs, each by way of one thread's registers.
#include "tile.h"

#include <bitlane/cuda.h>
#include <core/check.h>

enum {
    MOST_WORDS = 16, // In one thread's registers.
    SMALL = 8        // Structs of fewer bytes go four to a thread, unless they are whole words.
};

template <int N> struct record { uint32_t word[N]; };

//! [kernel]
// Structs of whole, aligned words go through the in-warp transpose.
template <typename T>
__global__ void __launch_bounds__(THREADS) copy_structs_kernel(T *dst, const T *src, size_t n) {
    const size_t first = (size_t)blockIdx.x * THREADS + threadIdx.x - (unsigned)bl_lane();
    if (first >= n)
        return; // The whole warp leaves, or none of it.
    const int count = (int)tile_length(first, n, BL_WARP_SIZE);
    const T mine = bl_warp_load(src + first, count);
    // A kernel with real work to do would change `mine` here.
    bl_warp_store(dst + first, mine, count);
}
//! [kernel]

// Struct i of an array that begins at offset `start` in a stage. Junk pads its last word.
template <int N>
BL_DEVICE record<N> read_struct(const uint8_t *stage, unsigned start, unsigned size, unsigned i) {
    record<N> value;
    if (N % 4 == 0 && size == 4 * N)
        stage_read_piece<4 * N>(value.word, stage, start, i);
    else
        stage_read<4 * N>(value.word, stage, start + i * size);
    return value;
}

// Undoes read_struct(), for a whole warp of neighbouring structs. Only whole words are stored. Of
// the two structs that share a word, the later stores it, and gets the earlier's bytes by shuffle:
//
//     bytes     a a a a  a a a b  b b b b  b b c c  c c c c  c d d d  d d d d
//     stored by a        b        b        c        c        d        d
template <int N>
BL_DEVICE void write_struct(uint8_t *stage, unsigned size, unsigned i, record<N> value) {
    if (size == 4 * N) {
        bl_store_words_by(stage + i * 4 * N, value.word, 4 * N, bl_word_size(4 * N, VECTOR));
    } else if constexpr (N > 1) {
        const unsigned borrowed = i * size % 4;
        const uint32_t ending = bl_funnel(value.word[N - 2], value.word[N - 1], size % 4);
        uint32_t before = bl_shuffle_up(BL_ALL_LANES, ending, 1, BL_WARP_SIZE);
        uint8_t *const first = stage + i * size - borrowed;
        BL_UNROLL
        for (int j = 0; j < N; j++) {
            const uint32_t word = __funnelshift_l(before, value.word[j], 8 * borrowed);
            if (j < N - 1 || borrowed + size >= 4 * N)
                bl_vector_store(first + 4 * j, &word, 4);
            before = value.word[j];
        }
    }
}

// The structs of N words, the last perhaps in part, that make a tile.
static constexpr __host__ __device__ unsigned structs_in_tile(int words) {
    return MOST_WORDS / (unsigned)words * THREADS;
}

// Other structs would cross the warp a byte at a time, so they go through chapter 3's stages.
template <int N>
__global__ void __launch_bounds__(THREADS)
    staged_structs_kernel(uint8_t *dst, const uint8_t *src, size_t bytes, unsigned size) {
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t input[STAGE_SIZE(structs_in_tile(N) * 4 * N)];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t output[STAGE_SIZE(structs_in_tile(N) * 4 * N)];
    const unsigned tile = structs_in_tile(N) * size;
    const size_t first = (size_t)blockIdx.x * tile;
    const unsigned length = tile_length(first, bytes, tile);
    stage_in<false>(input, src + first, length, threadIdx.x, THREADS);
    stage_wait();
    // Every lane is needed for the shuffle. Those past the end move junk, which is left behind.
    for (unsigned pass = 0; pass < structs_in_tile(N) && pass * size < length; pass += THREADS) {
        const unsigned i = pass + threadIdx.x;
        const record<N> mine = read_struct<N>(input, stage_offset<false>(src), size, i);
        // A kernel with real work to do would change `mine` here.
        write_struct(output, size, i, mine);
    }
    __syncthreads();
    stage_out<false>(dst + first, output, 0, length, threadIdx.x, THREADS);
}

// Tries N words a thread, then N - 1 and so on, until that is what `size` bytes take.
template <int N>
static bl_status launch_copy(void *dst, const void *src, size_t bytes, unsigned size, bool in_words,
                             bl_stream stream) {
    if constexpr (N > 1) {
        if (BL_WORDS(size) < N)
            return launch_copy<N - 1>(dst, src, bytes, size, in_words, stream);
    }
    if (in_words)
        return BL_LAUNCH(copy_structs_kernel<record<N>>, tile_count(bytes, THREADS * size), THREADS,
                         stream, (record<N> *)dst, (const record<N> *)src, bytes / size);
    return BL_LAUNCH(staged_structs_kernel<N>, tile_count(bytes, structs_in_tile(N) * size),
                     THREADS, stream, (uint8_t *)dst, (const uint8_t *)src, bytes, size);
}

// The largest piece that fits in a thread and divides the struct, in whole words if that has them.
static unsigned piece_size(size_t size) {
    const unsigned unit = size % 4 == 0 ? 4 : 1;
    unsigned piece = 4 * MOST_WORDS;
    while (size % piece != 0)
        piece -= unit;
    return piece;
}

bl_status bl_cuda_copy_structs(void *dst, const void *src, size_t n, size_t size,
                               bl_stream stream) {
    const bl_status status = check_copy(dst, src, array_bytes(n, size));
    if (status != BL_OK || n == 0 || size == 0)
        return status;
    const unsigned piece = piece_size(size);
    const unsigned share = piece < SMALL && piece % 4 != 0 ? 4 * piece : piece;
    const bool in_words = bl_word_size(size, (uintptr_t)dst | (uintptr_t)src) >= 4;
    return launch_copy<MOST_WORDS>(dst, src, n * size, share, in_words, stream);
}
