// Which group each element of a tile belongs to, and what that group is multiplied by.
#ifndef BITLANE_KERNELS_GROUPS_H
#define BITLANE_KERNELS_GROUPS_H

#include "chunks.h"
#include "tile.h"

enum { VECTORS_ACROSS = 8 }; // The banks of shared memory hold so many side by side.

// How the host has cut an array of groups into tiles.
typedef struct tiling {
    size_t n, group;
    unsigned tile;       // The elements in a whole tile: fewer than 2^15.
    unsigned whole;      // The groups in it, or 0 if tiles cut through groups.
    unsigned span;       // The most that one group has there.
    unsigned reciprocal; // 2^31 / span, rounded up.
    unsigned team_bits;  // 2^team_bits threads search each group.
} tiling;

static inline tiling tiling_for(size_t n, size_t group, unsigned tile) {
    const unsigned span = group < tile ? (unsigned)group : tile;
    const unsigned whole = tile % group == 0 ? tile / span : 0;
    const unsigned reciprocal = (unsigned)bl_word_count(UINT32_C(1) << 31, span);
    tiling cut = {n, group, tile, whole, span, reciprocal, 0};
    // Teams grow while threads are spare, or while their first chunks would meet in the banks.
    for (unsigned team = 2; team <= THREADS; team *= 2, cut.team_bits++)
        if (tile / span * team > THREADS && (team > VECTORS_ACROSS || span % (team * CHUNK) != 0))
            break;
    return cut;
}

// One tile. Its first group may have begun in an earlier tile, and its last may go on.
typedef struct group_tile {
    size_t first, first_group;
    unsigned length, groups;
    unsigned skipped; // The first group ends after `span - skipped` elements.
} group_tile;

// The group of element i, counted from the tile's first. Multiplying by the reciprocal is an exact
// division, since the dividend times the divisor is less than 2^31.
BL_DEVICE unsigned group_of(unsigned i, group_tile tile, tiling cut) {
    return __umulhi(2 * (tile.skipped + i), cut.reciprocal);
}

// Where group g ends, which may be beyond the tile.
BL_DEVICE unsigned group_end(unsigned g, group_tile tile, tiling cut) {
    return (g + 1) * cut.span - tile.skipped;
}

BL_DEVICE group_tile tile_number(unsigned number, tiling cut) {
    group_tile tile;
    tile.first = (size_t)number * cut.tile;
    tile.length = tile_length(tile.first, cut.n, cut.tile);
    if (cut.whole > 0) { // Spare every thread a long division.
        tile.first_group = (size_t)number * cut.whole;
        tile.skipped = 0;
    } else {
        tile.first_group = tile.first / cut.group;
        const size_t end = (tile.first_group + 1) * cut.group;
        tile.skipped = cut.span - tile_length(tile.first, end, cut.span);
    }
    tile.groups = group_of(tile.length - 1, tile, cut) + 1;
    return tile;
}

// Multiplies chunk c by its groups' factors.
BL_DEVICE void multiply_chunk(float *products, const float *x, unsigned c, const float *factors,
                              group_tile tile, tiling cut) {
    const unsigned g = group_of(c * CHUNK, tile, cut), last = tile.groups - 1;
    BL_UNROLL
    for (unsigned j = 0; j < CHUNK; j++)
        products[j] = bl_mul_f32(x[j], factors[g]);
    const unsigned left = group_end(g, tile, cut) - c * CHUNK;
    if (left >= CHUNK)
        return;
    // The rest belongs to the next group, or if groups are very short, to several.
    if (cut.span >= CHUNK) {
        const float next = factors[min(g + 1, last)];
        BL_UNROLL
        for (unsigned j = 1; j < CHUNK; j++)
            products[j] = j < left ? products[j] : bl_mul_f32(x[j], next);
    } else {
        BL_UNROLL
        for (unsigned j = 1; j < CHUNK; j++)
            products[j] = bl_mul_f32(x[j], factors[min(group_of(c * CHUNK + j, tile, cut), last)]);
    }
}

#endif
