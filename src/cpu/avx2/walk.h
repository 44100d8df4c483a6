// The order in which an AVX2 loop visits its groups of 32 elements.
//
// An array in cache is walked from one end to the other. One that is not is cut into several runs,
// and the loop takes a group from each in turn: one core can fetch half as much again from several
// places in memory as from one. stream.c plans that; the loops cannot tell the difference.
#ifndef BITLANE_CPU_AVX2_WALK_H
#define BITLANE_CPU_AVX2_WALK_H

#include "../task.h"

#include <immintrin.h>

// Group `turn` of run `run` is at `src + run * src_run + turn * src_turn`, and likewise for dst.
// A plain walk has one turn, with each group as a run of its own.
typedef struct bl_route {
    uint8_t *dst;
    const uint8_t *src;
    size_t runs, turns;
    size_t dst_run, src_run;
    size_t dst_turn, src_turn;
} bl_route;

enum { CACHE_LINE = 64, PREFETCH_DISTANCE = 512 };

BL_HOT void prefetch_ahead(const uint8_t *src, size_t bytes) {
    // A prefetch never faults, but C lets no pointer leave its array, so add to the address.
    for (size_t line = 0; line < bytes; line += CACHE_LINE)
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)((uintptr_t)src + PREFETCH_DISTANCE + line));
}

// A place on a route.
typedef struct bl_place {
    bl_route route; // A copy, which no store can change.
    size_t turn, run;
    uint8_t *dst;
    const uint8_t *src;
} bl_place;

// Works out the addresses of a place, whose source is `bytes` long. Always true.
BL_HOT bool arrive(bl_place *at, size_t bytes) {
    at->dst = at->route.dst + at->turn * at->route.dst_turn + at->run * at->route.dst_run;
    at->src = at->route.src + at->turn * at->route.src_turn + at->run * at->route.src_run;
    prefetch_ahead(at->src, bytes);
    return true;
}

// Does the next statement for each group on a route, with the group in `at.dst` and `at.src`.
#define FOR_EACH_GROUP(at, whole_route, src_bytes)                                                 \
    for (bl_place at = {.route = *(whole_route)}; (at).turn < (at).route.turns; (at).turn++)       \
        for ((at).run = 0; (at).run < (at).route.runs && arrive(&(at), src_bytes); (at).run++)

#endif
