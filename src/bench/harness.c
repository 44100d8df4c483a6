// The variants take turns, many times over, and each reports its median. A busy machine then slows
// them all alike. One thread's work is timed by that thread's own CPU clock.
#define _POSIX_C_SOURCE 200809L
#include "harness.h"
#include "results.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { PAGE = 4096, SHORT_JOB = 1 << 22, FEWEST_SAMPLES = 5, MOST_SAMPLES = 301 };
static const double sample_ns = 1e5;  // Long enough that reading the clock does not count.
static const double variant_ns = 6e7; // What each variant may spend in all, after the fewest.

static uint8_t *src_array, *dst_array, *random_array;

static void *allocate(size_t size) {
    void *const memory = aligned_alloc(PAGE, (size / PAGE + 2) * PAGE);
    if (!memory) {
        fputs("bench: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

// Repeats the first `period` bytes of an array up to `size`.
static void repeat(uint8_t *array, size_t period, size_t size) {
    for (size_t at = period; at < size; at += period)
        memcpy(array + at, array, size - at < period ? size - at : period);
}

// The elements after which a job's output repeats: whole groups of a scaled copy, too.
static size_t period_of(const operation *op) {
    size_t period = IN_CACHE;
    while (op->scale_group && period % op->scale_group != 0)
        period += IN_CACHE;
    return period;
}

job make_job(const operation *op, size_t n) {
    static bl_q8_0 vector[MOST_VECTORS * COLS / BL_BLOCK];
    if (!src_array) {
        src_array = allocate(LARGE_BYTES);
        dst_array = allocate(LARGE_BYTES);
        random_array = allocate(LARGE_BYTES);
        fill_input(vector, MOST_VECTORS * COLS / GROUP, operation_named("q8_0 product"));
    }
    fill_input(src_array, IN_CACHE / GROUP, op);
    // A group more, for a job that starts a little way in.
    repeat(src_array, IN_CACHE / GROUP * op->src_group, (n / GROUP + 1) * op->src_group);
    uint32_t *const random = (uint32_t *)random_array;
    if (op->uses_random) {
        for (size_t i = 0; i < IN_CACHE; i++)
            random[i] = random_bits();
        repeat(random_array, IN_CACHE * sizeof *random, n * sizeof *random);
    }
    job work = {op, dst_array, src_array, n, random, vector, COLS, 0, NULL};
    if (op->has_scales)
        work.scales = (float *)random_array;
    for (size_t i = 0; work.scales && i < scales_size(&work) / sizeof(float); i++)
        work.scales[i] = LINEAR_SCALE;
    return work;
}

job make_large_job(const operation *op) {
    const size_t group = op->src_group > op->dst_group ? op->src_group : op->dst_group;
    return make_job(op, LARGE_BYTES / group * GROUP / period_of(op) * period_of(op));
}

int most_threads(void) {
    static int threads = 0;
#ifdef _OPENMP
    if (threads == 0)
        threads = omp_get_max_threads();
#endif
    return threads > 0 ? threads : 1;
}

// The nanoseconds that a variant takes to run `calls` times.
static double time_calls(const variant *way, const job *work, size_t calls) {
#ifdef _OPENMP
    most_threads(); // Before it is forgotten.
    omp_set_num_threads(way->threads ? way->threads : 1);
#endif
    const clockid_t clock = way->threads ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    struct timespec start, end;
    clock_gettime(clock, &start);
    for (size_t call = 0; call < calls; call++)
        way->run(work);
    clock_gettime(clock, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

// The bytes of one result that are not the model's. As the input repeats, so must the output.
static size_t count_wrong(const job *work) {
    job model = *work;
    model.n = work->op->result_size ? work->n : period_of(work->op);
    const size_t period = output_size(&model);
    model.dst = memset(allocate(period), 0, period);
    work->op->model(&model);

    const uint8_t *const expected = model.dst, *const result = work->dst;
    size_t wrong = 0;
    for (size_t at = 0; at < output_size(work); at += period)
        if (memcmp(result + at, expected, period) != 0)
            for (size_t i = 0; i < period; i++)
                wrong += result[at + i] != expected[i];
    free(model.dst);
    return wrong;
}

// Exits unless a variant's result is right.
static void check(const char *title, const variant *way, const job *work) {
    const size_t size = output_size(work);
    memset(work->dst, 0xA5, size);
    time_calls(way, work, 1);
    size_t wrong = 0;
    for (size_t v = 0; v < (work->batch ? work->batch : 1); v++) {
        const job one = one_of_batch(work, v);
        wrong += count_wrong(&one);
    }
    if ((double)wrong > way->may_differ * (double)size) {
        fprintf(stderr, "bench: %s, %s: %zu of %zu bytes are wrong\n", title, way->name, wrong,
                size);
        exit(EXIT_FAILURE);
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct timing {
    variant way;
    double amount; // What one call gets done, in the unit that is recorded.
    size_t calls;  // In one sample.
    double rates[MOST_SAMPLES], median;
} timing;

static void time_in_turns(const job *work, timing *timings, size_t count) {
    for (timing *t = timings; t < timings + count; t++)
        for (t->calls = 1; work->n <= SHORT_JOB && time_calls(&t->way, work, t->calls) < sample_ns;)
            t->calls *= 2;
    size_t samples = 0;
    for (double spent = 0;
         samples < FEWEST_SAMPLES || (samples < MOST_SAMPLES && spent < variant_ns * (double)count);
         samples++)
        for (timing *t = timings; t < timings + count; t++) {
            if (t->way.threads) // Let OpenMP make its threads first.
                time_calls(&t->way, work, 1);
            const double ns = time_calls(&t->way, work, t->calls);
            t->rates[samples] = t->amount * (double)t->calls / ns;
            spent += ns;
        }
    for (timing *t = timings; t < timings + count; t++) {
        qsort(t->rates, samples, sizeof *t->rates, by_value);
        t->median = t->rates[samples / 2];
    }
}

static void record(const timing *timings, size_t count) {
    for (const timing *t = timings; t < timings + count; t++)
        bench_row(t->way.name, t->median, t->way.target);
}

// Starts an operation's rows, and checks the variants that are installed. Returns their number.
static size_t prepare(timing *timings, const char *group, const char *title, const char *unit,
                      const job *work, const variant *variants, double amount) {
    // A run that is held to one path must not replace the machine's usual figures.
    char machine[BENCH_TEXT_SIZE];
    snprintf(machine, sizeof machine, getenv("BITLANE_CPU") ? "%s, %s" : "%s", bench_cpu_name(),
             bl_cpu_path());
    bench_operation(machine, group, title, unit);
    size_t count = 0;
    for (const variant *way = variants; way->name && count < MOST_VARIANTS; way++)
        if (way->run) {
            check(title, way, work);
            timings[count].way = *way;
            timings[count++].amount = amount * (way->repeats ? way->repeats : 1);
        }
    return count;
}

void compare(const char *group, const char *title, const job *work, const variant *variants) {
    timing timings[MOST_VARIANTS];
    const size_t count =
        prepare(timings, group, title, work->batch ? "products/ns" : "elements/ns", work, variants,
                (double)(work->n * (work->batch ? work->batch : 1)));
    time_in_turns(work, timings, count);
    record(timings, count);
}

static void large_memcpy(const job *work) {
    (void)work;
    memcpy(dst_array, src_array, LARGE_BYTES);
}

static size_t places;

static void large_read(const job *work) {
    (void)work;
    bare_read(src_array, LARGE_BYTES, places);
}

// Finds, once, from how many places this machine reads the fastest.
static void choose_places(void) {
    if (places > 0)
        return;
    const variant way = {.run = large_read};
    size_t best = 1;
    double least = 0;
    for (int round = 0; round < 2; round++)
        for (places = 1; places <= 16; places *= 2) {
            const double ns = time_calls(&way, NULL, 1);
            if (least == 0 || ns < least)
                best = places, least = ns;
        }
    places = best;
}

// A scaled copy with one scale for the whole array has to read it twice.
static size_t bytes_read(const job *work) {
    const operation *const op = work->op;
    const bool encodes = op->input == INPUT_REALS;
    const size_t passes = op->uses_random || (encodes && op->scale_group == 0) ? 2 : 1;
    return passes * (work->n / GROUP * op->src_group) + (encodes ? 0 : scales_size(work));
}

static size_t bytes_written(const job *work) {
    return output_size(work) + (work->op->input == INPUT_REALS ? scales_size(work) : 0);
}

// The start of a large job over and over: the speed that its instructions alone allow.
enum { SLICE = 4 * IN_CACHE, SLICES = 64 };
static size_t slice_of(const job *work) {
    return SLICE / period_of(work->op) * period_of(work->op);
}

static void in_cache(const job *work) {
    job slice = *work;
    slice.n = slice_of(work);
    for (int i = 0; i < SLICES; i++)
        work->op->library(&slice);
}

void compare_with_limit(const char *group, const char *title, const job *work, double target) {
    const size_t src_bytes = work->n / GROUP * work->op->src_group;
    const double bytes = (double)(bytes_read(work) + bytes_written(work));
    const variant ways[] = {{.name = "bitlane", .run = work->op->library}, {0}};
    timing timings[MOST_VARIANTS];
    if (prepare(timings, group, title, "GB/s", work, ways, bytes) == 0)
        return;
    timings[1].way = (variant){.name = "memcpy", .run = large_memcpy, .target = target};
    timings[1].amount = 2.0 * LARGE_BYTES;
    // As if the job's output were written in no time.
    timings[2].way = (variant){.name = "bare read", .run = large_read, .target = target};
    timings[2].amount = LARGE_BYTES * bytes / (double)bytes_read(work);
    timings[3].way = (variant){.name = "itself, in cache", .run = in_cache};
    timings[3].amount = bytes * (double)slice_of(work) * SLICES / (double)work->n;
    // Pages that were never written all share one page of zeros, which is always in cache.
    memset(src_array + src_bytes, 1, LARGE_BYTES - src_bytes);
    choose_places();
    time_in_turns(work, timings, 4);

    const timing *const limit = timings[2].median < timings[1].median ? &timings[2] : &timings[1];
    record(&timings[0], 1);
    record(limit, 1);
    if (timings[0].median < target * limit->median)
        record(&timings[3], 1);
}
