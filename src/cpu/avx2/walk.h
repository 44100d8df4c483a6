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

// A place on a route. Use it as `for (bl_walk at = walk(route); walk_on(&at, bytes);)`.
typedef struct bl_walk {
    uint8_t *dst;
    const uint8_t *src;
    size_t run;
    bl_route rest;
} bl_walk;

enum { CACHE_LINE = 64, PREFETCH_DISTANCE = 512 };

BL_HOT void prefetch_ahead(const uint8_t *src, size_t bytes) {
    // A prefetch never faults, but C lets no pointer leave its array, so add to the address.
    for (size_t line = 0; line < bytes; line += CACHE_LINE)
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)((uintptr_t)src + PREFETCH_DISTANCE + line));
}

BL_HOT bl_walk walk(const bl_route *route) {
    const bl_walk start = {NULL, NULL, 0, *route};
    return start;
}

// Moves to the next group, whose source is `src_bytes` long, unless there is none.
BL_HOT bool walk_on(bl_walk *at, size_t src_bytes) {
    if (__builtin_expect(at->run > 1, 1)) {
        at->run--;
        at->dst += at->rest.dst_run;
        at->src += at->rest.src_run;
    } else if (at->rest.turns > 0) {
        at->rest.turns--;
        at->run = at->rest.runs;
        at->dst = at->rest.dst;
        at->src = at->rest.src;
        at->rest.dst += at->rest.dst_turn;
        at->rest.src += at->rest.src_turn;
    } else {
        return false;
    }
    prefetch_ahead(at->src, src_bytes);
    return true;
}

#endif
