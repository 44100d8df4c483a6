// The order in which a SIMD loop visits an array. At each place it does one span: a group of
// elements, or several.
//
// An array in cache is walked from one end to the other. One that is not may be cut into several
// runs, and the loop takes a span from each in turn: one core fetches faster from several places
// in memory than from one. The driver plans that; the loops cannot tell the difference.
//
//     array    | run 0        | run 1        | run 2        |
//     visited  | 1  4  7  10  | 2  5  8  11  | 3  6  9  12  |     3 runs of 4 turns
#ifndef BITLANE_CPU_ROUTE_H
#define BITLANE_CPU_ROUTE_H

#include "task.h"

// Span `turn` of run `run` is at `src + run * src_run + turn * src_turn`, and likewise for dst.
// A plain walk has one turn, with each span as a run of its own.
typedef struct bl_route {
    uint8_t *dst;
    const uint8_t *src;
    size_t runs, turns;
    size_t dst_run, src_run;
    size_t dst_turn, src_turn;
    size_t ahead;    // How far ahead to prefetch, in bytes.
    bool past_cache; // Whether the loop may write straight to memory. Then dst is 16-byte aligned.
} bl_route;

// The plain walk over a task's whole spans of `span` groups.
static inline bl_route plain_route(const bl_task *task, size_t span) {
    const bl_route route = {.dst = task->dst,
                            .src = task->src,
                            .runs = task->n / (task->group * span),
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

// As prefetch_ahead() of one line, for a loop that must go from end to end. It swaps the address's
// bits round, so that a walk through 32 KiB fetches a line from each of the eight pages in turn.
BL_HOT void prefetch_across_pages(const uint8_t *src, size_t distance) {
    enum { PAGE = 4096, PAGES = 8, LINES = PAGE / CACHE_LINE };
    const uintptr_t next = (uintptr_t)src + distance + PAGES * PAGE;
    const uintptr_t page = next * LINES & (PAGES - 1) * PAGE, line = next / PAGES & (PAGE - 1);
    const uintptr_t at = (next & -(uintptr_t)(PAGES * PAGE)) | page | line;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)at);
}

// A place on a route.
typedef struct bl_place {
    bl_route route; // A copy, which no store can change.
    size_t turn, run;
    uint8_t *dst;
    const uint8_t *src;
} bl_place;

// Works out the addresses of a place, and prefetches `bytes` of a later one. Always true.
BL_HOT bool find_addresses(bl_place *at, size_t bytes) {
    at->dst = at->route.dst + at->turn * at->route.dst_turn + at->run * at->route.dst_run;
    at->src = at->route.src + at->turn * at->route.src_turn + at->run * at->route.src_run;
    prefetch_ahead(at->src, bytes, at->route.ahead);
    return true;
}

// Does the next statement for each place on a route, with its addresses in `at.dst` and `at.src`.
// `src_bytes` is the size of its source, or 0 if the statement does its own prefetching.
#define FOR_EACH_PLACE(at, whole_route, src_bytes)                                                 \
    for (bl_place at = {.route = *(whole_route)}; (at).turn < (at).route.turns; (at).turn++)       \
        for ((at).run = 0; (at).run < (at).route.runs && find_addresses(&(at), src_bytes);         \
             (at).run++)

#endif
