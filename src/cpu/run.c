// Cuts a task into parts and shares them among OpenMP's threads.
//
// The parts depend on the task's size alone, so a float sum is the same on any number of threads.
#include "fork.h"
#include "path.h"

#include <core/float_state.h>

enum {
    PART_BYTES = 512 << 10, // The least work, in bytes read and written, worth handing out.
    FEWEST_PARTS = 16,      // Waking the threads costs more than they would save on fewer.
    MOST_PARTS = 256,
    VECTORS_A_PASS = 4,     // In a batch, so many take about as long as a pass over the matrix.
    CACHE_BYTES = 32 << 20, // A call that moves more is taken not to fit in the cache.
};

typedef struct shared_task {
    const bl_task *whole;
    size_t parts;
    union { // Each part's result, in a reduction.
        float f32[MOST_PARTS];
        double f64[MOST_PARTS];
        uint64_t i64[MOST_PARTS];
    } results;
} shared_task;

static void run_here(const bl_task *task) {
    const bl_float_state saved = bl_float_state_reset();
    bl_drive(bl_chosen_path(), task);
    bl_float_state_restore(saved);
    for (const bl_path *path = bl_chosen_path(); task->streaming && path; path = path->below)
        if (path->finish_streaming)
            path->finish_streaming();
}

static bool is_reduction(const bl_task *task) {
    return task->dst_group == 0;
}

// The first few parts have a group more than the others, and the last has the tail.
static void run_part(shared_task *shared, size_t i) {
    const bl_task *const task = shared->whole;
    const size_t groups = task->n / task->group;
    const size_t each = groups / shared->parts;
    const size_t longer = groups % shared->parts;
    const size_t tail = i == shared->parts - 1 ? task->n % task->group : 0;
    bl_task part = bl_task_part(task, i * each + bl_smaller(i, longer),
                                (each + (i < longer)) * task->group + tail);
    if (is_reduction(task))
        part.dst = (uint8_t *)&shared->results + i * (task->src_group / task->group);
    run_here(&part);
}

static void share_parts(void *argument, int threads) {
    shared_task *const shared = argument;
    (void)threads; // Without OpenMP.
#ifdef _OPENMP
#pragma omp parallel for schedule(guided) num_threads(threads)
#endif
    for (size_t i = 0; i < shared->parts; i++)
        run_part(shared, i);
}

static void run_in_parts(const bl_task *task, size_t parts) {
    shared_task shared = {.whole = task, .parts = parts, .results = {.i64 = {0}}};
    bl_with_threads(share_parts, &shared);
    if (is_reduction(task)) { // A sum of sums, or the largest of the largest.
        bl_task last = *task;
        last.src = (const uint8_t *)&shared.results;
        last.n = parts;
        run_here(&last);
    }
}

void bl_run(bl_task *task) {
    if (task->n == 0)
        return;
    const size_t groups = task->n / task->group;
    const size_t bytes = groups * (task->dst_group + task->src_group);
    task->streaming = bytes > CACHE_BYTES;
    task->fetching = bl_best_fetching(task->streaming);
    const size_t work = array_bytes(1 + task->batch / VECTORS_A_PASS, bytes);
    const size_t parts = bl_smaller(bl_smaller(work / PART_BYTES, groups), MOST_PARTS);
    // A few wide rows, or a few long groups with a scale each, have many bytes and few groups.
    if (work / PART_BYTES < FEWEST_PARTS || parts == 1)
        run_here(task);
    else
        run_in_parts(task, parts);
}
