// Chapter 5: copies with a scale for each group.
#include "groups.h"
#include "magnitudes.h"
#include "scaled_held.h"

#include <bitlane/cuda.h>
#include <core/check.h>

enum {
    // The encoder's shared memory, for a tile's reals and a float for each group. It is the most
    // that lets six blocks share one of an H100's multiprocessors.
    ENCODER_BYTES = 37760,
    SLACK = 192,                 // Of those, for a ragged last chunk and the margins of a stage.
    PART_BYTES = 2 * TILE_BYTES, // Of reals, in a tile that has only parts of groups.
    DECODER_GROUPS = 1024        // The most whole groups in a tile that is being decoded.
};

// atomicMax() for magnitudes, whose bits sort as they do.
BL_DEVICE void raise_to(float *largest, float magnitude) {
    atomicMax((unsigned *)largest, bl_f32_bits(magnitude));
}

// One thread's share of the search through the staged elements from `begin` up to `end`.
BL_DEVICE float largest_in_share(const uint8_t *stage, unsigned start, bl_real type, unsigned begin,
                                 unsigned end, tiling cut) {
    const unsigned team = 1u << cut.team_bits;
    float magnitude = 0.0f;
    UNROLL_NEVER
    for (unsigned c = begin / CHUNK + threadIdx.x % team; c * CHUNK < end; c += team) {
        float x[CHUNK];
        read_reals(x, stage, start, c, type);
        if (c * CHUNK < begin || (c + 1) * CHUNK > end) { // Other groups have a part.
            // An index before `begin` wraps round, and so fails the test too.
            BL_UNROLL
            for (unsigned j = 0; j < CHUNK; j++)
                x[j] = c * CHUNK + j - begin < end - begin ? x[j] : 0.0f;
        }
        BL_UNROLL
        for (unsigned j = 0; j < CHUNK; j++)
            magnitude = larger_finite(magnitude, x[j]);
    }
    return magnitude;
}

// Raises largest[g] to the largest finite magnitude that the tile has in its group g.
BL_DEVICE void find_largest(float *largest, const uint8_t *stage, unsigned start, bl_real type,
                            group_tile tile, tiling cut) {
    const unsigned team = 1u << cut.team_bits;
    const unsigned lanes = min(team, (unsigned)BL_WARP_SIZE); // Of a team, in one warp.
    // Every lane is needed for the shuffles. Those past the end search nothing.
    UNROLL_NEVER
    for (unsigned pass = 0; pass < tile.groups; pass += THREADS >> cut.team_bits) {
        const unsigned g = pass + (threadIdx.x >> cut.team_bits);
        const unsigned begin = g == 0 ? 0 : group_end(g - 1, tile, cut);
        const unsigned end = min(group_end(g, tile, cut), tile.length);
        float magnitude = largest_in_share(stage, start, type, begin, end, cut);
        magnitude = bl_group_reduce(BL_ALL_LANES, magnitude, larger, (int)lanes);
        if (threadIdx.x % lanes == 0 && g < tile.groups)
            raise_to(&largest[g], magnitude);
    }
    __syncthreads();
}

// Stages a tile's reals, and clears its groups' magnitudes. Returns where the reals begin.
BL_DEVICE unsigned stage_reals(uint8_t *stage, float *largest, const uint8_t *src, bl_real type,
                               group_tile tile) {
    const unsigned each = (unsigned)real_size(type), size = tile.length * each;
    src += tile.first * each;
    const unsigned start = stage_offset<false>(src);
    UNROLL_NEVER
    for (unsigned g = threadIdx.x; g < tile.groups; g += THREADS)
        largest[g] = 0.0f;
    // Zeros fill up the last chunk, and their codes are the last byte's spare bits.
    if (threadIdx.x < (round_up(tile.length, CHUNK) - tile.length) * each)
        stage[start + size + threadIdx.x] = 0;
    stage_tile<false>(stage, src, size);
    return start;
}

// Replaces a stage's reals with their codes. A code is no wider than a real, so each pass
// overwrites only what has been read by then.
BL_DEVICE void encode_in_place(uint8_t *stage, unsigned start, const float *inverses, coding how,
                               group_tile tile, tiling cut) {
    UNROLL_NEVER
    for (unsigned pass = 0; pass * CHUNK < tile.length; pass += THREADS) {
        const unsigned c = pass + threadIdx.x;
        const bool exists = c * CHUNK < tile.length;
        float x[CHUNK], scaled[CHUNK];
        if (exists) {
            read_reals(x, stage, start, c, how.type);
            multiply_chunk(scaled, x, c, inverses, tile, cut);
        }
        __syncthreads();
        if (exists)
            write_codes(stage, c, scaled, how.format);
    }
    __syncthreads();
}

//! [kernel]
static __global__ void __launch_bounds__(THREADS)
    encode_kernel(uint8_t *dst, float *scales, const uint8_t *src, coding how, tiling cut,
                  bool has_scales) {
    __shared__ __align__(STAGE_ALIGNMENT) float memory[ENCODER_BYTES / sizeof(float)];
    const group_tile tile = tile_number(blockIdx.x, cut);
    uint8_t *const stage = (uint8_t *)memory;
    // At the far end, each group has its largest magnitude, and later its scale's inverse.
    float *const each_group = memory + ENCODER_BYTES / sizeof(float) - tile.groups;

    const unsigned start = stage_reals(stage, each_group, src, how.type, tile);
    if (!has_scales)
        find_largest(each_group, stage, start, how.type, tile, cut);
    scales += tile.first_group;
    UNROLL_NEVER
    for (unsigned g = threadIdx.x; g < tile.groups; g += THREADS) {
        const float scale = has_scales ? scales[g] : group_scale(each_group[g], how.largest);
        if (!has_scales)
            scales[g] = scale;
        each_group[g] = scale_inverse(scale);
    }
    __syncthreads();
    encode_in_place(stage, start, each_group, how, tile, cut);
    stage_out<false>(dst + tile.first * how.bits / 8, stage, 0, (tile.length * how.bits + 7) / 8,
                     threadIdx.x, THREADS);
}
//! [kernel]

// A group that no tile can hold is searched by many blocks, which build its largest magnitude where
// its scale will be. They go backward, so that the encoder finds the start still in the cache.
static __global__ void __launch_bounds__(THREADS)
    largest_kernel(float *scales, const uint8_t *src, bl_real type, tiling cut) {
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t stage[STAGE_SIZE(PART_BYTES)];
    __shared__ float largest[BL_WARP_SIZE]; // Such groups are long, so a tile meets only a few.
    const group_tile tile = tile_number(gridDim.x - 1 - blockIdx.x, cut);
    const unsigned start = stage_reals(stage, largest, src, type, tile);
    find_largest(largest, stage, start, type, tile, cut);
    if (threadIdx.x < tile.groups)
        raise_to(&scales[tile.first_group + threadIdx.x], largest[threadIdx.x]);
}

static __global__ void clear_kernel(float *scales, size_t groups) {
    const size_t g = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (g < groups)
        scales[g] = 0.0f;
}

static __global__ void magnitudes_to_scales_kernel(float *scales, size_t groups, float largest) {
    const size_t g = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (g < groups)
        scales[g] = group_scale(scales[g], largest);
}

static bl_status find_scales(float *scales, const uint8_t *src, coding how, tiling cut,
                             bl_stream stream) {
    const size_t groups = cut.n / cut.group;
    const unsigned blocks = tile_count(groups, THREADS);
    bl_status status = BL_LAUNCH(clear_kernel, blocks, THREADS, stream, scales, groups);
    if (status == BL_OK)
        status = BL_LAUNCH(largest_kernel, tile_count(cut.n, cut.tile), THREADS, stream, scales,
                           src, how.type, cut);
    if (status == BL_OK)
        status = BL_LAUNCH(magnitudes_to_scales_kernel, blocks, THREADS, stream, scales, groups,
                           how.largest);
    return status;
}

static __global__ void __launch_bounds__(THREADS)
    decode_kernel(uint8_t *dst, const uint8_t *src, const float *scales, coding how, tiling cut) {
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t codes[STAGE_SIZE(TILE_BYTES)];
    __shared__ __align__(STAGE_ALIGNMENT) uint8_t reals[STAGE_SIZE(TILE_BYTES)];
    __shared__ float factors[DECODER_GROUPS + 1]; // Both ends of the tile may cut a group.
    const group_tile tile = tile_number(blockIdx.x, cut);
    src += tile.first * how.bits / 8;
    stage_in<false>(codes, src, (tile.length * how.bits + 7) / 8, threadIdx.x, THREADS);
    for (unsigned g = threadIdx.x; g < tile.groups; g += THREADS)
        factors[g] = scales[tile.first_group + g];
    stage_wait();
    UNROLL_NEVER
    for (unsigned c = threadIdx.x; c * CHUNK < tile.length; c += THREADS) {
        float values[CHUNK] = {0}, x[CHUNK];
        read_codes(values, codes, stage_offset<false>(src), c, how.format);
        multiply_chunk(x, values, c, factors, tile, cut);
        write_reals(reals, c, x, how.type);
    }
    __syncthreads();
    const unsigned size = (unsigned)real_size(how.type);
    stage_out<false>(dst + tile.first * size, reals, 0, tile.length * size, threadIdx.x, THREADS);
}

static coding coding_for(bl_real type, bl_format format) {
    const coding how = {type, format, (unsigned)code_bits(format), format_largest(format)};
    return how;
}

// The whole groups that make a tile, whose codes must end with a byte. It is 0 if they do not fit.
static size_t groups_that_fit(size_t group, coding how) {
    size_t groups = (ENCODER_BYTES - SLACK) / (group * real_size(how.type) + sizeof(float));
    // Whole chunks take so little arithmetic that fewer bytes in flight are a per cent faster.
    if (group % CHUNK == 0 && groups > 3)
        groups -= groups / 3;
    // Where it costs little, end with a whole chunk too, so that aligned reals stay aligned.
    const size_t unit = groups >= 2 * CHUNK ? CHUNK * how.bits : 8;
    while (groups * group * how.bits % unit != 0)
        groups--;
    return groups;
}

bl_status bl_cuda_encode_scaled(void *dst, float *scales, const void *src, bl_real type, size_t n,
                                size_t group, bl_format format, bl_stream stream) {
    bl_status status = check_scaled(SCALED_ENCODE, dst, scales, src, type, n, group, format);
    if (status != BL_OK || n == 0)
        return status;
    const coding how = coding_for(type, format);
    if (can_hold(dst, src, group, how))
        return encode_held(dst, scales, src, n, group, how, stream);
    const size_t groups = groups_that_fit(group, how);
    const bool two_passes = groups == 0;
    const size_t tile = two_passes ? PART_BYTES / real_size(type) : groups * group;
    const tiling cut = tiling_for(n, group, (unsigned)tile);
    if (two_passes)
        status = find_scales(scales, (const uint8_t *)src, how, cut, stream);
    if (status != BL_OK)
        return status;
    return BL_LAUNCH(encode_kernel, tile_count(n, cut.tile), THREADS, stream, (uint8_t *)dst,
                     scales, (const uint8_t *)src, how, cut, two_passes);
}

bl_status bl_cuda_decode_scaled(void *dst, bl_real type, const void *src, const float *scales,
                                size_t n, size_t group, bl_format format, bl_stream stream) {
    const bl_status status = check_scaled(SCALED_DECODE, src, scales, dst, type, n, group, format);
    if (status != BL_OK || n == 0)
        return status;
    const size_t room = TILE_BYTES / real_size(type);
    const size_t tile = group < room / DECODER_GROUPS ? group * DECODER_GROUPS : room;
    return BL_LAUNCH(decode_kernel, tile_count(n, tile), THREADS, stream, (uint8_t *)dst,
                     (const uint8_t *)src, scales, coding_for(type, format),
                     tiling_for(n, group, (unsigned)tile));
}
