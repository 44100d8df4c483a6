// A CPU path is a table of loops for one instruction set. Any slot may be empty, and any loop may
// leave elements undone: both go to the path below. The portable path, at the bottom, does them
// all.
#ifndef BITLANE_CPU_PATH_H
#define BITLANE_CPU_PATH_H

#include "route.h"

#include <core/formats.h>

// A loop takes one of three forms.
typedef void bl_whole_loop(const bl_task *task);                       // Does all of a task.
typedef size_t bl_leading_loop(const bl_task *task);                   // Says how far it got.
typedef void bl_span_loop(const bl_route *route, const bl_task *task); // Does a route's spans.

// A slot in a path's table, with one of the three or none.
typedef struct bl_loop {
    bl_whole_loop *whole;
    bl_leading_loop *leading;
    bl_span_loop *spans;
    size_t span;         // The groups in a span, if more than one.
    bool only_streaming; // Whether the path below is faster in cache.
} bl_loop;

typedef struct bl_path {
    const char *name;
    const struct bl_path *below;
    const bl_loop *by_format[BL_OP_COUNT]; // Null, or a slot for each format,
    bl_loop generic[BL_OP_COUNT];          // and where that is empty, a loop for any format.

    // A path with span loops has stores that go past the cache, and a way to wait for them.
    void (*stream_lines)(uint8_t *dst, const uint8_t *src, size_t lines);
    void (*finish_streaming)(void);
} bl_path;

extern const bl_path bl_portable_path, bl_avx2_path, bl_avx512_path;

// The widest path that the CPU has and BITLANE_CPU allows.
const bl_path *bl_chosen_path(void);

// Does a whole task on this thread, with `path` and those below it.
void bl_drive(const bl_path *path, const bl_task *task);

// Does a task of BL_OP_MATMUL, in any format, as one BL_OP_MATVEC after another.
bl_whole_loop bl_multiply_in_turn;

// Runs a loop over all but the last few spans of a streaming task, and says how many it did.
size_t bl_stream_spans(const bl_path *path, bl_span_loop *loop, size_t span, const bl_task *task);

#endif
