// The driver: finds each path's loop for a task, plans its route, and passes the tail on.
#include "path.h"

enum { MOST_SPAN_BYTES = 1024 };

static bool is_empty(const bl_loop *loop) {
    return !loop->whole && !loop->leading && !loop->spans;
}

static const bl_loop *find_loop(const bl_path *path, const bl_task *task) {
    const bl_loop *const slots = path->by_format[task->op];
    return slots && !is_empty(&slots[task->format]) ? &slots[task->format]
                                                    : &path->generic[task->op];
}

// Moves a task on past its first `groups`.
static void advance(bl_task *task, size_t groups) {
    *task = bl_task_part(task, groups, task->n - groups * task->group);
}

// Does the groups that are too few for a span, in a copy that is padded with zeros.
static void run_short_span(bl_span_loop *loop, bl_task *rest) {
    const size_t groups = rest->n / rest->group;
    float src[MOST_SPAN_BYTES / sizeof(float)] = {0};
    float dst[MOST_SPAN_BYTES / sizeof(float)];
    memcpy(src, rest->src, groups * rest->src_group);
    loop(&(bl_route){.dst = (uint8_t *)dst, .src = (const uint8_t *)src, .runs = 1, .turns = 1},
         rest);
    memcpy(rest->dst, dst, groups * rest->dst_group);
    advance(rest, groups);
}

// A reduction's result, and an element's random bits, would not be found from a copy.
static bool can_pad_span(const bl_task *task, size_t span) {
    return task->dst_group != 0 && !task->random && span * task->src_group <= MOST_SPAN_BYTES &&
           span * task->dst_group <= MOST_SPAN_BYTES;
}

static void run_spans(const bl_path *path, const bl_loop *loop, bl_task *rest) {
    const size_t span = loop->span > 1 ? loop->span : 1;
    if (rest->streaming)
        advance(rest, span * bl_stream_spans(path, loop->spans, span, rest));
    const bl_route route = plain_route(rest, span);
    if (route.runs > 0) {
        loop->spans(&route, rest);
        advance(rest, span * route.runs);
    }
    if (rest->n >= rest->group && can_pad_span(rest, span))
        run_short_span(loop->spans, rest);
}

void bl_drive(const bl_path *path, const bl_task *task) {
    for (bl_task rest = *task; rest.n > 0; path = path->below) {
        const bl_loop *const loop = find_loop(path, &rest);
        if (loop->only_streaming && !rest.streaming)
            continue;
        if (loop->whole) {
            loop->whole(&rest);
            return;
        }
        if (loop->leading) {
            const size_t done = loop->leading(&rest);
            rest = bl_task_part(&rest, done / rest.group, rest.n - done);
        } else if (loop->spans) {
            run_spans(path, loop, &rest);
        }
    }
}

// A few rows meet every vector while they are in the cache.
void bl_multiply_in_turn(const bl_task *task) {
    const size_t vector_bytes = task->cols / BL_BLOCK * sizeof(bl_q8_0);
    for (size_t first = 0; first < task->n; first += task->group) {
        bl_task band =
            bl_task_part(task, first / task->group, bl_smaller(task->group, task->n - first));
        uint8_t *const results = band.dst;
        band.op = BL_OP_MATVEC;
        for (size_t v = 0; v < task->batch; v++) {
            band.dst = results + v * task->all_rows * sizeof(float);
            band.vector = task->vector + v * vector_bytes;
            bl_drive(bl_chosen_path(), &band);
        }
    }
}
