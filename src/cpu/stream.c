// Runs a loop over an array that is too large for the cache.
//
// Two things hold a plain loop to about two thirds of memcpy's speed there. Each ordinary store
// first fetches the line that it is about to replace, and the loop reads from one place at a time.
//
// A loop that mostly writes, to an aligned array, just sends its stores straight to memory. Any
// other walks several runs at once. It writes to a small buffer, from which whole lines go to
// memory.
#include "path.h"

#include <bitlane/vector.h>

enum { BATCH_BYTES = 576 }; // What a run writes to its buffer before that is drained.

// One run's output. A batch seldom ends with a cache line, so the end of the last is kept in front.
typedef struct outlet {
    _Alignas(CACHE_LINE) uint8_t buffer[CACHE_LINE + BATCH_BYTES];
    uint8_t *dst; // The first byte that is not yet written.
    size_t kept;  // How many bytes before the batch are still to be written.
} outlet;

// Writes all the whole lines that a batch of `bytes` completes.
BL_HOT void drain(const bl_path *path, outlet *out, size_t bytes) {
    const uint8_t *src = out->buffer + CACHE_LINE - out->kept;
    uint8_t *dst = out->dst;
    size_t left = out->kept + bytes;
    // A run's first line is partly someone else's.
    const size_t head = bl_smaller(-(uintptr_t)dst % CACHE_LINE, left);
    if (head > 0) {
        memcpy(dst, src, head);
        dst += head, src += head, left -= head;
    }
    path->stream_lines(dst, src, left / CACHE_LINE);
    uint8_t end[CACHE_LINE]; // After a short batch, the two places overlap.
    memcpy(end, out->buffer + bytes, CACHE_LINE);
    memcpy(out->buffer, end, CACHE_LINE);
    out->kept = left % CACHE_LINE;
    out->dst = dst + (left - out->kept);
}

static void stream_through_buffer(const bl_path *path, bl_span_loop *loop, const bl_task *task,
                                  const bl_route *whole) {
    outlet outlets[BL_MOST_RUNS];
    for (size_t run = 0; run < whole->runs; run++) {
        outlets[run].dst = whole->dst + run * whole->dst_run;
        outlets[run].kept = 0;
    }
    bl_route batch = *whole;
    batch.dst = outlets[0].buffer + CACHE_LINE;
    batch.dst_run = sizeof(outlet);

    const size_t most = BATCH_BYTES / whole->dst_turn;
    for (size_t turn = 0; turn < whole->turns; turn += most) {
        batch.src = whole->src + turn * whole->src_turn;
        batch.turns = bl_smaller(most, whole->turns - turn);
        loop(&batch, task);
        for (size_t run = 0; run < batch.runs; run++)
            drain(path, &outlets[run], batch.turns * batch.dst_turn);
    }
    for (const outlet *out = outlets; out < outlets + batch.runs; out++)
        memcpy(out->dst, out->buffer + CACHE_LINE - out->kept, out->kept);
}

static size_t stream_in_runs(const bl_path *path, bl_span_loop *loop, const bl_task *task,
                             const bl_route *plain) {
    // With random bits beside it, each run already reads from two places.
    const size_t runs = task->random ? task->fetching.runs / 2 : task->fetching.runs;
    const size_t share = plain->runs / runs;
    if (share == 0 || plain->dst_run > BATCH_BYTES)
        return 0;
    // Runs a power of two apart would fight over the same cache sets, so make their length odd.
    const size_t turns = (share - 1) | 1;
    const bl_route route = {.dst = plain->dst,
                            .src = plain->src,
                            .runs = runs,
                            .turns = turns,
                            .dst_run = turns * plain->dst_run,
                            .dst_turn = plain->dst_run,
                            .src_run = turns * plain->src_run,
                            .src_turn = plain->src_run,
                            .ahead = plain->ahead};
    if (task->dst_group == 0) // A reduction has nothing to buffer.
        loop(&route, task);
    else
        stream_through_buffer(path, loop, task, &route);
    return runs * turns;
}

size_t bl_stream_spans(const bl_path *path, bl_span_loop *loop, size_t span, const bl_task *task) {
    bl_route plain = plain_route(task, span);
    plain.past_cache = task->dst_group > task->src_group && bl_is_aligned(task->dst, 16);
    size_t spans = plain.runs;
    if (plain.past_cache)
        loop(&plain, task);
    else
        spans = stream_in_runs(path, loop, task, &plain);
    return spans;
}
