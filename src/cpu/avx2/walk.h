// The order in which an AVX2 loop visits its groups of 32 elements.
//
// An array in cache is walked from one end to the other. One that is not may be cut into several
// runs, and the loop takes a group from each in turn: one core fetches faster from several places
// in memory than from one. stream.c plans that; the loops cannot tell the difference.
#ifndef BITLANE_CPU_AVX2_WALK_H
#define BITLANE_CPU_AVX2_WALK_H

#include "lanes.h"

// Group `turn` of run `run` is at `src + run * src_run + turn * src_turn`, and likewise for dst.
// A plain walk has one turn, with each group as a run of its own.
typedef struct bl_route {
    uint8_t *dst;
    const uint8_t *src;
    size_t runs, turns;
    size_t dst_run, src_run;
    size_t dst_turn, src_turn;
    bool past_cache; // Whether put() writes straight to memory. Then dst is 16-byte aligned.
} bl_route;

// The plain walk over a task's whole groups, from group `first` on.
static inline bl_route plain_route(const bl_task *task, size_t first) {
    const bl_route route = {.dst = task->dst + first * task->dst_group,
                            .src = task->src + first * task->src_group,
                            .runs = task->n / BL_GROUP - first,
                            .turns = 1,
                            .dst_run = task->dst_group,
                            .src_run = task->src_group};
    return route;
}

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

//! [put]
// Writes a group's output of `count` registers. Every loop that expands its input uses this.
BL_HOT void put(const bl_place *at, const __m256i *output, size_t count) {
    if (at->route.past_cache)
        for (size_t i = 0; i < count; i++) {
            _mm_stream_si128((__m128i *)at->dst + 2 * i, lower_half(output[i]));
            _mm_stream_si128((__m128i *)at->dst + 2 * i + 1, upper_half(output[i]));
        }
    else
        for (size_t i = 0; i < count; i++)
            store_256(at->dst + 32 * i, output[i]);
}
//! [put]

BL_HOT void put_bytes(const bl_place *at, __m256i bytes) {
    put(at, &bytes, 1);
}

BL_HOT void put_floats(const bl_place *at, const __m256 x[4]) {
    __m256i bits[4];
    for (size_t i = 0; i < 4; i++)
        bits[i] = _mm256_castps_si256(x[i]);
    put(at, bits, 4);
}

// Does the next statement for each group on a route, with the group in `at.dst` and `at.src`.
#define FOR_EACH_GROUP(at, whole_route, src_bytes)                                                 \
    for (bl_place at = {.route = *(whole_route)}; (at).turn < (at).route.turns; (at).turn++)       \
        for ((at).run = 0; (at).run < (at).route.runs && arrive(&(at), src_bytes); (at).run++)

#endif
