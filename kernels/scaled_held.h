// A scaled copy's short cut. Where halves are aligned and a group is whole chunks, a team of
// threads can hold the group in its registers, and needs no stage.
//
// A block is several teams: threadIdx.y is the team, and threadIdx.x the place in it. A team is a
// power of two lanes of one warp, or else whole warps.
#ifndef BITLANE_KERNELS_SCALED_HELD_H
#define BITLANE_KERNELS_SCALED_HELD_H

#include "chunks.h"
#include "magnitudes.h"
#include "overlap.h"
#include "tile.h"

#include <bitlane/cuda.h>

enum {
    HELD = 4, // The most chunks that a thread holds.
    LARGEST_TEAM = 1024,
    SHORTEST_HELD = 128, // A shorter group would leave each team too few bytes side by side.
    // An H100's memory is fastest with about so many bytes of groups on each multiprocessor. A
    // wider bus than its own needs more.
    BEST_HELD = 48 << 10,
    H100_BUS_BITS = 5120
};

// The largest of a team's magnitudes, for each of its threads.
BL_DEVICE float largest_of_team(float magnitude) {
    __shared__ float of_warp[BL_WARP_SIZE];
    if (blockDim.x <= BL_WARP_SIZE)
        return bl_group_reduce(BL_ALL_LANES, magnitude, larger, (int)blockDim.x);
    const unsigned lane = threadIdx.x % BL_WARP_SIZE, warps = blockDim.x / BL_WARP_SIZE;
    float *const of_team = &of_warp[threadIdx.y * warps];
    magnitude = warp_largest(magnitude);
    if (lane == 0)
        of_team[threadIdx.x / BL_WARP_SIZE] = magnitude;
    __syncthreads();
    return warp_largest(lane < warps ? of_team[lane] : 0.0f);
}

static __global__ void __launch_bounds__(LARGEST_TEAM)
    encode_held_kernel(uint8_t *dst, float *scales, const bl_vec128 *src, coding how, size_t groups,
                       unsigned group_chunks) {
    const size_t g = (size_t)blockIdx.x * blockDim.y + threadIdx.y;
    // A team past the end has no chunks, but its lanes are needed for the shuffles.
    const unsigned chunks = g < groups ? group_chunks : 0;
    src += g * chunks;
    dst += g * chunks * CHUNK;

    wait_for_previous_kernel();
    bl_vec128 held[HELD] = {};
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++)
        if (threadIdx.x + k * blockDim.x < chunks)
            held[k] = src[threadIdx.x + k * blockDim.x];
    float magnitude = 0.0f, x[CHUNK];
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++) {
        halves_to_floats(x, held[k].word, how.type);
        BL_UNROLL
        for (unsigned j = 0; j < CHUNK; j++)
            magnitude = larger_finite(magnitude, x[j]);
    }

    const float scale = group_scale(largest_of_team(magnitude), how.largest);
    const float inverse = scale_inverse(scale);
    if (threadIdx.x == 0 && chunks > 0)
        scales[g] = scale;
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++) {
        const unsigned c = threadIdx.x + k * blockDim.x;
        if (c >= chunks)
            return;
        halves_to_floats(x, held[k].word, how.type);
        BL_UNROLL
        for (unsigned j = 0; j < CHUNK; j++)
            x[j] = bl_mul_f32(x[j], inverse);
        write_byte_codes(dst + c * CHUNK, x, how.format);
    }
}

// The fewest threads that can hold a group.
static inline unsigned team_for(unsigned chunks) {
    unsigned team = 1;
    while (team < BL_WARP_SIZE && team * HELD < chunks)
        team *= 2;
    return team * HELD < chunks ? round_up(chunks, HELD * BL_WARP_SIZE) / HELD : team;
}

static inline bool can_hold(const void *dst, const void *src, size_t group, coding how) {
    return how.type != BL_REAL_F32 && has_byte_codes(how.format) && both_aligned(dst, src) &&
           group % CHUNK == 0 && group >= SHORTEST_HELD &&
           group / CHUNK <= (size_t)LARGEST_TEAM * HELD;
}

static inline bl_status encode_held(void *dst, float *scales, const void *src, size_t n,
                                    size_t group, coding how, bl_stream stream) {
    machine gpu;
    const bl_status status = describe_machine(&gpu);
    if (status != BL_OK)
        return status;
    const unsigned chunks = (unsigned)(group / CHUNK), team = team_for(chunks);
    const unsigned teams = (unsigned)bl_word_count(THREADS, team);
    // Unused shared memory keeps further blocks out. Teams with many idle lanes need them all.
    const size_t together = bl_word_count(BEST_HELD, (size_t)teams * chunks * VECTOR);
    const bool is_limited =
        gpu.bus_bits <= H100_BUS_BITS && 4 * chunks >= 3 * team * HELD && together > 1;
    const unsigned unused = is_limited ? shared_to_spread(gpu, together * gpu.processors, 0) : 0;
    return launch_with_memory(encode_held_kernel, tile_count(n / group, teams), dim3(team, teams),
                              unused, stream, (uint8_t *)dst, scales, (const bl_vec128 *)src, how,
                              n / group, chunks);
}

#endif
