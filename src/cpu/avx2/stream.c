// Runs a loop over an array that is too large for the cache.
//
// Two things hold a plain loop to about two thirds of memcpy's speed there. Each ordinary store
// first fetches the line that it is about to replace, and the loop reads from one place at a time.
//
// A loop that mostly writes, to an aligned array, just sends its stores straight to memory. Any
// other walks several runs at once. If it mostly reads, ordinary stores cost it least. Otherwise it
// writes to a small buffer, from which whole lines go to memory.
#include "lanes.h"
#include "loops.h"

#include <bitlane/vector.h>

enum { READING_RUNS = 6, BUFFERED_RUNS = 4, BATCH_BYTES = 1024, MOSTLY_READS = 5 };

// One run's output. A batch seldom ends with a cache line, so the end of the last is kept in front.
typedef struct outlet {
    _Alignas(CACHE_LINE) uint8_t buffer[CACHE_LINE + BATCH_BYTES];
    uint8_t *dst; // The first byte that is not yet written.
    size_t kept;  // How many bytes before the batch are still to be written.
} outlet;

//! [stream_line]
// A non-temporal store of a whole line replaces it in memory, without reading it or caching it.
BL_HOT void stream_line(uint8_t *dst, const uint8_t *src) {
    _mm256_stream_si256((__m256i *)dst, load_256(src));
    _mm256_stream_si256((__m256i *)(dst + 32), load_256(src + 32));
}
//! [stream_line]

// Writes all the whole lines that a batch of `bytes` completes.
BL_HOT void drain(outlet *out, size_t bytes) {
    const uint8_t *src = out->buffer + CACHE_LINE - out->kept;
    uint8_t *dst = out->dst;
    size_t left = out->kept + bytes;
    // A run's first line is partly someone else's.
    const size_t head = bl_smaller(-(uintptr_t)dst % CACHE_LINE, left);
    if (head > 0) {
        memcpy(dst, src, head);
        dst += head, src += head, left -= head;
    }
    for (; left >= CACHE_LINE; dst += CACHE_LINE, src += CACHE_LINE, left -= CACHE_LINE)
        stream_line(dst, src);
    store_256(out->buffer, load_256(out->buffer + bytes));
    store_256(out->buffer + 32, load_256(out->buffer + bytes + 32));
    out->dst = dst;
    out->kept = left;
}

static void stream_through_buffer(bl_avx2_loop *loop, const bl_task *task, bl_route route) {
    const size_t turns = route.turns;
    outlet outlets[BUFFERED_RUNS];
    for (size_t run = 0; run < route.runs; run++) {
        outlets[run].dst = task->dst + run * turns * task->dst_group;
        outlets[run].kept = 0;
    }
    route.dst = outlets[0].buffer + CACHE_LINE;
    route.dst_run = sizeof(outlet);
    route.dst_turn = task->dst_group;

    const size_t batch = BATCH_BYTES / task->dst_group;
    for (size_t turn = 0; turn < turns; turn += batch) {
        route.src = task->src + turn * task->src_group;
        route.turns = bl_smaller(batch, turns - turn);
        loop(&route, task);
        for (size_t run = 0; run < route.runs; run++)
            drain(&outlets[run], route.turns * task->dst_group);
    }
    for (const outlet *out = outlets; out < outlets + route.runs; out++)
        memcpy(out->dst, out->buffer + CACHE_LINE - out->kept, out->kept);
}

static size_t stream_in_runs(bl_avx2_loop *loop, const bl_task *task) {
    const bool mostly_reads = MOSTLY_READS * task->dst_group <= task->src_group;
    const size_t places = mostly_reads ? READING_RUNS : BUFFERED_RUNS;
    // With random bits beside it, each run already reads from two places.
    const size_t runs = task->random ? places / 2 : places;
    const size_t share = task->n / BL_GROUP / runs;
    if (share == 0)
        return 0;
    // Runs a power of two apart would fight over the same cache sets, so make their length odd.
    const size_t turns = (share - 1) | 1;
    const bl_route route = {.dst = task->dst,
                            .src = task->src,
                            .runs = runs,
                            .turns = turns,
                            .dst_run = turns * task->dst_group,
                            .dst_turn = task->dst_group,
                            .src_run = turns * task->src_group,
                            .src_turn = task->src_group};
    if (mostly_reads)
        loop(&route, task);
    else
        stream_through_buffer(loop, task, route);
    return runs * turns;
}

static size_t stream_directly(bl_avx2_loop *loop, const bl_task *task) {
    bl_route route = plain_route(task, 0);
    route.past_cache = true;
    loop(&route, task);
    return route.runs;
}

size_t bl_avx2_stream(bl_avx2_loop *loop, const bl_task *task) {
    const bool is_direct = task->dst_group > task->src_group && bl_is_aligned(task->dst, 16);
    const size_t groups = is_direct ? stream_directly(loop, task) : stream_in_runs(loop, task);
    _mm_sfence(); // Non-temporal stores are not ordered with the stores that follow.
    return groups;
}
