// A scaled copy's short cut. Where halves are aligned and a group is whole chunks, a team of
// threads can hold the group in its registers, and needs no stage.
#ifndef BITLANE_KERNELS_SCALED_HELD_H
#define BITLANE_KERNELS_SCALED_HELD_H

#include "chunks.h"
#include "magnitudes.h"
#include "overlap.h"
#include "tile.h"

#include <bitlane/cuda.h>

enum { LARGEST_TEAM = 1024, SHORTEST_HELD = 128 };

// A team is a whole block, or else 2^team_bits lanes of a warp.
typedef struct holding {
    size_t groups;
    unsigned chunks; // In a group.
    unsigned team, team_bits;
} holding;

// The largest of a team's magnitudes, for each of its threads.
BL_DEVICE float largest_of_team(float magnitude, unsigned team) {
    __shared__ float of_warp[BL_WARP_SIZE];
    if (team <= BL_WARP_SIZE)
        return bl_group_reduce(BL_ALL_LANES, magnitude, larger, (int)team);
    const unsigned lane = threadIdx.x % BL_WARP_SIZE;
    magnitude = warp_largest(magnitude);
    if (lane == 0)
        of_warp[threadIdx.x / BL_WARP_SIZE] = magnitude;
    __syncthreads();
    return warp_largest(lane < team / BL_WARP_SIZE ? of_warp[lane] : 0.0f);
}

// Each thread holds up to HELD chunks.
template <unsigned HELD>
__global__ void __launch_bounds__(LARGEST_TEAM)
    encode_held_kernel(uint8_t *dst, float *scales, const bl_vec128 *src, coding how, holding cut) {
    const bool is_block = cut.team > BL_WARP_SIZE;
    const size_t g =
        is_block ? blockIdx.x : ((size_t)blockIdx.x * blockDim.x + threadIdx.x) >> cut.team_bits;
    const unsigned place = is_block ? threadIdx.x : threadIdx.x & (cut.team - 1);
    // A team past the end has no chunks, but its lanes are needed for the shuffles.
    const unsigned chunks = g < cut.groups ? cut.chunks : 0;

    wait_for_previous_kernel();
    bl_vec128 held[HELD] = {};
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++)
        if (place + k * cut.team < chunks)
            held[k] = src[g * chunks + place + k * cut.team];
    float magnitude = 0.0f, x[CHUNK];
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++) {
        halves_to_floats(x, held[k].word, how.type);
        BL_UNROLL
        for (unsigned j = 0; j < CHUNK; j++)
            magnitude = larger_finite(magnitude, x[j]);
    }

    const float scale = group_scale(largest_of_team(magnitude, cut.team), how.largest);
    const float inverse = scale_inverse(scale);
    if (place == 0 && chunks > 0)
        scales[g] = scale;
    BL_UNROLL
    for (unsigned k = 0; k < HELD; k++) {
        if (place + k * cut.team >= chunks)
            return;
        halves_to_floats(x, held[k].word, how.type);
        BL_UNROLL
        for (unsigned j = 0; j < CHUNK; j++)
            x[j] = bl_mul_f32(x[j], inverse);
        write_byte_codes(dst + (g * chunks + place + k * cut.team) * CHUNK, x, how.format);
    }
}

static inline holding holding_for(size_t n, size_t group, unsigned held) {
    holding cut = {n / group, (unsigned)(group / CHUNK), 1, 0};
    while (cut.team < BL_WARP_SIZE && cut.team * held < cut.chunks)
        cut.team *= 2, cut.team_bits++;
    if (cut.team * held < cut.chunks)
        cut.team = (unsigned)bl_word_count(cut.chunks, held * BL_WARP_SIZE) * BL_WARP_SIZE;
    return cut;
}

static inline bool can_hold(const void *dst, const void *src, size_t group, coding how) {
    return how.type != BL_REAL_F32 && has_byte_codes(how.format) && both_aligned(dst, src) &&
           group % CHUNK == 0 && group >= SHORTEST_HELD && group <= LARGEST_TEAM * 4 * CHUNK;
}

static inline bl_status encode_held(void *dst, float *scales, const void *src, size_t n,
                                    size_t group, coding how, bl_stream stream) {
    const holding cut = holding_for(n, group, 4);
    const bool is_block = cut.team > BL_WARP_SIZE;
    return launch_overlapped(encode_held_kernel<4>,
                             tile_count(cut.groups, is_block ? 1 : THREADS / cut.team),
                             is_block ? cut.team : (unsigned)THREADS, stream, (uint8_t *)dst,
                             scales, (const bl_vec128 *)src, how, cut);
}

#endif
