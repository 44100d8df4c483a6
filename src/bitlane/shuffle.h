/**
 * @file
 * @brief Chapter 6: moving values wider than 32 bits between the lanes of a warp.
 */
#ifndef BITLANE_SHUFFLE_H
#define BITLANE_SHUFFLE_H

#include <bitlane/vector.h>

/**
 * @defgroup shuffle 6. Shuffling wide values
 * @brief Shuffle, reduce and scan values of any type, and load arrays of structs as a warp.
 *
 * These are for kernels: include `<bitlane/kernel.h>` in a `.cu` file, for the GPU or for the
 * simulator. A shuffle moves 32 bits, so a wider value is lysed and costs one shuffle a word.
 *
 * A `mask` names the lanes that take part. It includes the caller, and every lane that it names
 * makes the same call, unless it has exited. A `width` is a power of two up to 32, and cuts the
 * warp into groups of that many lanes. Reading a lane that takes no part gives junk. As in the
 * hardware, only the low five bits of a lane number, `delta` or `flip` count.
 *
 * The idea comes from the shuffle wrappers of Kokkos and OpenCV, and the transpose from Trove.
 * @{
 */

/** The lanes in a warp. */
#define BL_WARP_SIZE 32

/** The mask that names every lane. */
#define BL_ALL_LANES 0xFFFFFFFFu

/** How a shuffle's operand picks the lane to read. */
typedef enum bl_shuffle_mode {
    BL_SHUFFLE_INDEX = 0, /**< That lane of the caller's group. */
    BL_SHUFFLE_UP = 1,    /**< That many lanes below the caller, so values move up. */
    BL_SHUFFLE_DOWN = 2,  /**< That many lanes above the caller, so values move down. */
    BL_SHUFFLE_XOR = 3    /**< The caller's lane with those bits flipped. */
} bl_shuffle_mode;

//! [source]
/** The lane that @p lane reads in a shuffle: the hardware's rule, usable on the host too. */
BL_INLINE int bl_shuffle_source(bl_shuffle_mode mode, int lane, int operand, int width) {
    const int first = lane & -width;
    const int last = first + width - 1;
    operand &= BL_WARP_SIZE - 1;
    // A lane whose source is out of reach keeps its own value. Xor may reach an earlier group.
    switch (mode) {
    case BL_SHUFFLE_UP: return lane - operand >= first ? lane - operand : lane;
    case BL_SHUFFLE_DOWN: return lane + operand <= last ? lane + operand : lane;
    case BL_SHUFFLE_XOR: return (lane ^ operand) <= last ? lane ^ operand : lane;
    default: return first + operand % width;
    }
}
//! [source]

//! [lane_mask]
/** The mask of lanes 0 to `lanes - 1`, for 1 to 32 @p lanes. */
BL_INLINE unsigned bl_lane_mask(int lanes) {
    return BL_ALL_LANES >> (BL_WARP_SIZE - lanes);
}
//! [lane_mask]

/** The lanes in the warp of thread number @p thread, one of only @p threads that exist. */
BL_INLINE int bl_warp_lanes(unsigned thread, unsigned threads) {
    const unsigned from_warp_start = threads - thread / BL_WARP_SIZE * BL_WARP_SIZE;
    return from_warp_start < BL_WARP_SIZE ? (int)from_warp_start : BL_WARP_SIZE;
}

#ifndef __CUDACC__
/** The simulator's shuffle, which stands in for the instruction. Call bl_shuffle_word(). */
BL_API uint32_t bl_sim_shuffle(bl_shuffle_mode mode, unsigned mask, uint32_t word, int operand,
                               int width);

/** The simulator's lane number. Call bl_lane(). */
BL_API int bl_sim_lane(void);
#endif

/** The caller's lane in its warp, from 0 to 31. */
BL_DEVICE int bl_lane(void) {
#if defined(__CUDA_ARCH__)
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane < BL_WARP_SIZE);
    return (int)lane;
#elif defined(__CUDACC__)
    return (int)((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) %
                 BL_WARP_SIZE);
#else
    return bl_sim_lane();
#endif
}

//! [word]
/** One shuffle instruction: the @p word of the lane that bl_shuffle_source() picks. */
BL_DEVICE uint32_t bl_shuffle_word(bl_shuffle_mode mode, unsigned mask, uint32_t word, int operand,
                                   int width) {
#ifdef __CUDACC__
    switch (mode) {
    case BL_SHUFFLE_UP: return __shfl_up_sync(mask, word, (unsigned)operand, width);
    case BL_SHUFFLE_DOWN: return __shfl_down_sync(mask, word, (unsigned)operand, width);
    case BL_SHUFFLE_XOR: return __shfl_xor_sync(mask, word, operand, width);
    default: return __shfl_sync(mask, word, operand, width);
    }
#else
    return bl_sim_shuffle(mode, mask, word, operand, width);
#endif
}
//! [word]

//! [bytes]
/** Shuffles the @p size bytes of the local variable at @p value, in place, a word at a time. */
BL_DEVICE void bl_shuffle_bytes(bl_shuffle_mode mode, unsigned mask, void *value, size_t size,
                                int operand, int width) {
    BL_UNROLL
    for (size_t at = 0; at < size; at += 4) {
        uint8_t *const piece = (uint8_t *)value + at;
        const size_t piece_size = size - at < 4 ? size - at : 4;
        uint32_t word;
        bl_lyse(&word, piece, piece_size);
        word = bl_shuffle_word(mode, mask, word, operand, width);
        bl_fuse(piece, &word, piece_size);
    }
}
//! [bytes]

#ifdef __cplusplus

//! [shuffle]
/** The @p value held by lane `lane % width` of the caller's group. Every bit arrives unchanged. */
template <typename T> BL_DEVICE T bl_shuffle(unsigned mask, T value, int lane, int width) {
    bl_shuffle_bytes(BL_SHUFFLE_INDEX, mask, &value, sizeof value, lane, width);
    return value;
}
//! [shuffle]

/** The @p value held @p delta lanes below; a group's first @p delta lanes keep their own. */
template <typename T> BL_DEVICE T bl_shuffle_up(unsigned mask, T value, int delta, int width) {
    bl_shuffle_bytes(BL_SHUFFLE_UP, mask, &value, sizeof value, delta, width);
    return value;
}

/** The @p value held @p delta lanes above; a group's last @p delta lanes keep their own. */
template <typename T> BL_DEVICE T bl_shuffle_down(unsigned mask, T value, int delta, int width) {
    bl_shuffle_bytes(BL_SHUFFLE_DOWN, mask, &value, sizeof value, delta, width);
    return value;
}

/** The @p value held by lane `caller ^ flip`, or the caller's own if that is in a later group. */
template <typename T> BL_DEVICE T bl_shuffle_xor(unsigned mask, T value, int flip, int width) {
    bl_shuffle_bytes(BL_SHUFFLE_XOR, mask, &value, sizeof value, flip, width);
    return value;
}

//! [broadcast]
/** Gives lane @p from's @p value to lanes 0 to `lanes - 1`, which all make this call. */
template <typename T> BL_DEVICE T bl_warp_broadcast(T value, int from, int lanes) {
    return bl_shuffle(bl_lane_mask(lanes), value, from, BL_WARP_SIZE);
}
//! [broadcast]

//! [scan]
/**
 * Gives each lane the combination of its @p value with those of all lower lanes. It costs up to
 * five shuffles a word.
 *
 * @param value   The caller's contribution.
 * @param combine A device function `T combine(T earlier, T later)`. It must be associative.
 * @param lanes   Lanes 0 to `lanes - 1`, and no others, make this call: see bl_warp_lanes().
 */
template <typename T, typename Combine>
BL_DEVICE T bl_warp_scan(T value, Combine combine, int lanes) {
    BL_UNROLL
    for (int delta = 1; delta < lanes; delta *= 2) {
        const T earlier = bl_shuffle_up(bl_lane_mask(lanes), value, delta, BL_WARP_SIZE);
        if (bl_lane() >= delta)
            value = combine(earlier, value);
    }
    return value;
}
//! [scan]

//! [reduce]
/**
 * Gives every lane the combination of all lanes' values, in up to six shuffles a word. The
 * arguments are as for bl_warp_scan(), and so is the order, so @p combine need not be commutative.
 * It may also be called on values in another order, for results that are then dropped.
 */
template <typename T, typename Combine>
BL_DEVICE T bl_warp_reduce(T value, Combine combine, int lanes) {
    if (lanes == BL_WARP_SIZE) {
        // A butterfly needs no tests. In lane 0 it has the scan's own order, and its brackets.
        BL_UNROLL
        for (int flip = 1; flip < BL_WARP_SIZE; flip *= 2)
            value = combine(value, bl_shuffle_xor(BL_ALL_LANES, value, flip, BL_WARP_SIZE));
        return bl_warp_broadcast(value, 0, BL_WARP_SIZE);
    }
    // A scan only ever reads lower lanes, so a partial warp never reads one that is not there.
    return bl_warp_broadcast(bl_warp_scan(value, combine, lanes), lanes - 1, lanes);
}
//! [reduce]

/** @cond INTERNAL */

// The transpose. A warp loads 32 structs of N words as N rows of 32 neighbouring words, so that in
// row k lane s holds word 32k + s. N shuffles take each word to the lane that owns its struct,
// provided that in each of those rounds every lane sends one word and receives one.

//! [rotate]
// Moves words[i] to words[(i + by) % N]. An index that differs between lanes would push the array
// out of registers, so this rotates by each power of two in turn, or does not.
template <int N> BL_DEVICE void bl_internal_rotate(uint32_t *words, int by) {
    BL_UNROLL
    for (int step = 1; step < N; step *= 2) {
        uint32_t before[N];
        memcpy(before, words, sizeof before);
        BL_UNROLL
        for (int i = 0; i < N; i++)
            words[i] = (by & step) ? before[(i + N - step) % N] : before[i];
    }
}
//! [rotate]

//! [schedule]
// In round r, a lane receives word (r + skew) % N of its struct. With an even N, several lanes
// would otherwise ask the same lane for different words.
template <int N> BL_DEVICE int bl_internal_skew(int lane) {
    const int shared_factor = (N | BL_WARP_SIZE) & -(N | BL_WARP_SIZE); // gcd(N, 32)
    return lane * shared_factor / BL_WARP_SIZE;
}

// The round in which lane 0 sends its word of this row. Lane s sends its own s rounds later.
template <int N> BL_DEVICE int bl_internal_round(int row) {
    const int first_word = row * BL_WARP_SIZE;
    return (first_word - bl_internal_skew<N>(first_word / N)) % N;
}
//! [schedule]

// The lane that reads `lane` in this round of a load. It solves N * reader + word = lane,
// modulo 32.
template <int N> BL_DEVICE int bl_internal_reader(int lane, int round) {
    const unsigned runs = (N | BL_WARP_SIZE) & -(N | BL_WARP_SIZE), run = BL_WARP_SIZE / runs;
    const unsigned odd = N / runs,
                   inverse = odd * (2 - odd * odd); // Their product is 1, modulo 32.
    const unsigned skew = (unsigned)(lane - round) % runs;
    const unsigned word = ((unsigned)round + skew) % N;
    return (int)(skew * run + ((unsigned)lane - word) / runs * inverse % run);
}

/** @endcond */

//! [warp_load]
/**
 * Returns `src[lane]`, having read the structs in coalesced rows and not one to a lane.
 *
 * All 32 lanes call it with the same arguments. Only @p count structs, up to 32, are read; lanes
 * beyond them get zeros. It costs one load and one shuffle for each word of a struct, a word being
 * 4 bytes, or fewer if the type's alignment is less.
 */
template <typename T> BL_DEVICE T bl_warp_load(const T *src, int count) {
    enum { WORD = alignof(T) < 4 ? alignof(T) : 4, N = sizeof(T) / WORD };
    const int lane = bl_lane();
    const int skew = bl_internal_skew<N>(lane);
    uint32_t words[N] = {0};
    BL_UNROLL
    for (int row = 0; row < N; row++) {
        const int at = row * BL_WARP_SIZE + lane;
        if (at < count * N)
            bl_load_words_by(&words[bl_internal_round<N>(row)],
                             (const uint8_t *)src + (size_t)at * WORD, WORD, WORD);
    }
    bl_internal_rotate<N>(words, lane % N);
    BL_UNROLL
    for (int round = 0; round < N; round++)
        words[round] =
            bl_shuffle(BL_ALL_LANES, words[round], lane * N + (round + skew) % N, BL_WARP_SIZE);
    bl_internal_rotate<N>(words, skew);
    T value;
    BL_UNROLL
    for (int i = 0; i < N; i++)
        bl_fuse((uint8_t *)&value + (size_t)i * WORD, &words[i], WORD);
    return value;
}
//! [warp_load]

//! [warp_store]
/** Undoes bl_warp_load(): does `dst[lane] = value` for the first @p count lanes, coalesced. */
template <typename T> BL_DEVICE void bl_warp_store(T *dst, T value, int count) {
    enum { WORD = alignof(T) < 4 ? alignof(T) : 4, N = sizeof(T) / WORD };
    const int lane = bl_lane();
    uint32_t words[N];
    BL_UNROLL
    for (int i = 0; i < N; i++)
        bl_lyse(&words[i], (const uint8_t *)&value + (size_t)i * WORD, WORD);
    bl_internal_rotate<N>(words, N - bl_internal_skew<N>(lane));
    BL_UNROLL
    for (int round = 0; round < N; round++)
        words[round] = bl_shuffle(BL_ALL_LANES, words[round], bl_internal_reader<N>(lane, round),
                                  BL_WARP_SIZE);
    bl_internal_rotate<N>(words, N - lane % N);
    BL_UNROLL
    for (int row = 0; row < N; row++) {
        const int at = row * BL_WARP_SIZE + lane;
        if (at < count * N)
            bl_store_words_by((uint8_t *)dst + (size_t)at * WORD, &words[bl_internal_round<N>(row)],
                              WORD, WORD);
    }
}
//! [warp_store]

#endif

/** @} */

#endif
