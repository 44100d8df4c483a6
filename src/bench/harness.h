// Checks and times several ways to do one job, side by side.
#ifndef BITLANE_BENCH_HARNESS_H
#define BITLANE_BENCH_HARNESS_H

#include "operations.h"

enum {
    IN_CACHE = 16384,        // The elements of a small job. A larger one repeats the same input.
    LARGE_BYTES = 256 << 20, // The larger of an out-of-cache job's two arrays.
    COLS = 4096,             // The columns of a matrix, unless a benchmark says otherwise.
    MOST_VECTORS = 16,       // In a batch.
    MOST_VARIANTS = 12,
};

// One way to do a job. A list of them starts with the subject, and ends with one that has no name.
typedef struct variant {
    const char *name;
    job_function *run; // Null if it is not installed.
    double target;     // How many times as fast as this the subject should be, or 0.
    double may_differ; // The share of its bytes that may differ from the model's.
    int repeats;       // How many times one call does the job, if not once.
    int threads;       // If not 0, it gets this many threads and is timed by the wall clock.
} variant;

// A job of `n` elements, with its input filled in. Each job reuses the same arrays.
job make_job(const operation *op, size_t n);

// The same, with an array of LARGE_BYTES on one side.
job make_large_job(const operation *op);

// Checks each variant's result, times them, and records elements a nanosecond.
void compare(const char *group, const char *title, const job *work, const variant *variants);

// The same for the library and its limit, in bytes read and written a second. The limit is the
// slower of a bare read of the input, and memcpy of as many bytes as are read and written. To
// explain a missed target, it adds the library's speed in cache.
void compare_with_limit(const char *group, const char *title, const job *work, double target);

// Reads `bytes`, from so many places at once, and does nothing with them.
void bare_read(const void *src, size_t bytes, size_t places);

// How many threads OpenMP would use if left alone.
int most_threads(void);

// The groups of benchmarks, and the chapters' loops that need a file of their own.
void bench_chapters(void);
void bench_peers(void);
void bench_memory(void);
void bench_batches(void);
void bench_threads(void);
job_function round_guarded, to_int8_guarded;

#endif
