// Out of cache: every operation against its limit on one thread, and a few on many.
#include "harness.h"

#include <stdio.h>

static void against_limit(const char *title, const job *work) {
    compare_with_limit("memory", title, work, 0.8);
}

// A QUDA site, a block, a row and the whole array.
static void scaled_copies(void) {
    static const struct {
        bl_real type;
        bl_format format;
        size_t group;
        bool both_ways;
    } copies[] = {{BL_REAL_F32, BL_I16, 24, true},       {BL_REAL_BF16, BL_I8, 128, true},
                  {BL_REAL_BF16, BL_E4M3, 128, true},    {BL_REAL_F16, BL_I4, 128, true},
                  {BL_REAL_F32, BL_E4M3, 128, true},     {BL_REAL_BF16, BL_I8, 4096, false},
                  {BL_REAL_BF16, BL_E4M3, 16384, false}, {BL_REAL_BF16, BL_I8, 0, false}};
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        for (int back = 0; back <= copies[i].both_ways; back++) {
            const operation op =
                scaled_operation(!back, copies[i].type, copies[i].format, copies[i].group);
            const job work = make_large_job(&op);
            against_limit(op.name, &work);
        }
}

void bench_memory(void) {
    job copy = make_large_job(operation_named("copy"));
    copy.dst = (uint8_t *)copy.dst + 1;
    against_limit("copy, destination off by 1", &copy);
    copy = make_large_job(copy.op);
    copy.src = (const uint8_t *)copy.src + 1;
    against_limit("copy, source off by 1", &copy);

    for (size_t i = 0; operation_at(i); i++)
        if (!operation_at(i)->is_twin) {
            const job work = make_large_job(operation_at(i));
            against_limit(work.op->name, &work);
        }
    scaled_copies();
}

static void one_vector_at_a_time(const job *work) {
    for (size_t v = 0; v < work->batch; v++) {
        const job one = one_of_batch(work, v);
        work->op->library(&one);
    }
}

void bench_batches(void) {
    for (size_t i = 0; operation_at(i); i++) {
        if (operation_at(i)->input != INPUT_MATRIX)
            continue;
        job work = make_large_job(operation_at(i));
        work.batch = MOST_VECTORS;
        const variant ways[] = {
            {.name = "bl_matmul", .run = work.op->library},
            {.name = "bl_matvec for each", .run = one_vector_at_a_time, .target = 2},
            {0}};
        char title[64];
        snprintf(title, sizeof title, "%s, batch %d", work.op->name, MOST_VECTORS);
        compare("batches", title, &work, ways);
    }
}

// Times a job on every thread, then on `step` times fewer, and so on down to one.
static void on_fewer_threads(const char *title, const job *work, int step) {
    variant ways[MOST_VARIANTS + 1] = {0};
    char names[MOST_VARIANTS][24];
    for (int i = 0, threads = most_threads(); i < MOST_VARIANTS && threads > 0;
         i++, threads /= step) {
        snprintf(names[i], sizeof names[i], threads == 1 ? "%d thread" : "%d threads", threads);
        ways[i] = (variant){.name = names[i], .run = work->op->library, .threads = threads};
    }
    compare("threads", title, work, ways);
}

void bench_threads(void) {
    if (most_threads() == 1) {
        puts("\nThere is one thread, so no scaling to measure.");
        return;
    }
    static const char *const names[] = {"f32 to i8", "4-bit unpack", "q4_0 encode", "q4_0 product"};
    char title[64];
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const job work = make_large_job(operation_named(names[i]));
        snprintf(title, sizeof title, "%s, 256 MiB", names[i]);
        on_fewer_threads(title, &work, 2);
    }
    // Either side of the size at which the library starts to use threads.
    static const size_t kibi[] = {16, 1024, 2048};
    for (size_t i = 0; i < sizeof kibi / sizeof *kibi; i++) {
        const job work = make_job(operation_named("f32 to i8"), kibi[i] * 1024);
        snprintf(title, sizeof title, "f32 to i8, %zu Ki elements", kibi[i]);
        on_fewer_threads(title, &work, most_threads());
    }
}
