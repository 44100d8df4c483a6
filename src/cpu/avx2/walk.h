// The order in which an AVX2 loop visits an array. At each place it does one group of 32 elements,
// or a span of several.
//
// An array in cache is walked from one end to the other. One that is not may be cut into several
// runs, and the loop takes a span from each in turn: one core fetches faster from several places
// in memory than from one. stream.c plans that; the loops cannot tell the difference.
#ifndef BITLANE_CPU_AVX2_WALK_H
#define BITLANE_CPU_AVX2_WALK_H

#include "lanes.h"

#include <stdatomic.h>

// Span `turn` of run `run` is at `src + run * src_run + turn * src_turn`, and likewise for dst.
// A plain walk has one turn, with each span as a run of its own.
typedef struct bl_route {
    uint8_t *dst;
    const uint8_t *src;
    size_t runs, turns;
    size_t dst_run, src_run;
    size_t dst_turn, src_turn;
    size_t ahead;    // How far ahead to prefetch, in bytes.
    bool past_cache; // Whether put() writes straight to memory. Then dst is 16-byte aligned.
} bl_route;

// The plain walk over a task's whole spans of `span` groups.
static inline bl_route plain_route(const bl_task *task, size_t span) {
    const bl_route route = {.dst = task->dst,
                            .src = task->src,
                            .runs = task->n / BL_GROUP / span,
                            .turns = 1,
                            .dst_run = span * task->dst_group,
                            .src_run = span * task->src_group,
                            .ahead =
                                task->dst_group == 0 ? task->fetching.near : task->fetching.far};
    return route;
}

enum { CACHE_LINE = 64 };

BL_HOT void prefetch_ahead(const uint8_t *src, size_t bytes, size_t distance) {
    // A prefetch never faults, but C lets no pointer leave its array, so add to the address.
    for (size_t line = 0; line < bytes; line += CACHE_LINE)
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)((uintptr_t)src + distance + line));
}

// A place on a route.
typedef struct bl_place {
    bl_route route; // A copy, which no store can change.
    size_t turn, run;
    uint8_t *dst;
    const uint8_t *src;
} bl_place;

// Works out the addresses of a place, and prefetches `bytes` of a later one. Always true.
BL_HOT bool arrive(bl_place *at, size_t bytes) {
    at->dst = at->route.dst + at->turn * at->route.dst_turn + at->run * at->route.dst_run;
    at->src = at->route.src + at->turn * at->route.src_turn + at->run * at->route.src_run;
    prefetch_ahead(at->src, bytes, at->route.ahead);
    return true;
}

// Writes a place's output of `count` registers. Every loop that expands its input uses this.
BL_HOT void put(const bl_place *at, const __m256i *output, size_t count) {
    if (at->route.past_cache)
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            _mm_stream_si128((__m128i *)at->dst + 2 * i, lower_half(output[i]));
            _mm_stream_si128((__m128i *)at->dst + 2 * i + 1, upper_half(output[i]));
            // Left to reorder these, gcc keeps four lines half written, which costs a Xeon a third.
            atomic_signal_fence(memory_order_seq_cst);
        }
    else
        for (size_t i = 0; i < count; i++)
            store_256(at->dst + 32 * i, output[i]);
}

BL_HOT void put_floats(const bl_place *at, const __m256 x[4]) {
    __m256i bits[4];
    for (size_t i = 0; i < 4; i++)
        bits[i] = _mm256_castps_si256(x[i]);
    put(at, bits, 4);
}

// Does the next statement for each place on a route, with its addresses in `at.dst` and `at.src`.
// `src_bytes` is the size of its source, or 0 if the statement does its own prefetching.
#define FOR_EACH_PLACE(at, whole_route, src_bytes)                                                 \
    for (bl_place at = {.route = *(whole_route)}; (at).turn < (at).route.turns; (at).turn++)       \
        for ((at).run = 0; (at).run < (at).route.runs && arrive(&(at), src_bytes); (at).run++)

#endif
