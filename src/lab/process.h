// Running other programs within limits, and our own work in parallel.
#ifndef LAB_PROCESS_H
#define LAB_PROCESS_H

#include "text.h"

// All but wall_seconds bind each process that the command starts. Zero is no limit.
typedef struct {
    int cpu_seconds;
    int wall_seconds;
    size_t memory_bytes;
    size_t file_bytes; // for any file that it writes, its output included
} limits;

typedef struct {
    bool succeeded;
    bool timed_out;
    char *output; // stdout and stderr
    size_t output_size;
} ending;

// Runs a command with no input, and leaves none of its process group behind. `folder` is its
// scratch folder, which is removed if we are interrupted.
ending run(list command, const char *folder, limits allowed);

// Calls work(out, i, context) for each i below `count`, each in a process of its own, `jobs` at a
// time. finish(), if any, gets what it wrote and returned, in order; work that dies returns false.
typedef bool work_function(FILE *out, size_t i, const void *context);
typedef void finish_function(size_t i, bool result, const char *text, void *context);
void in_parallel(size_t count, int jobs, work_function *work, finish_function *finish,
                 void *context);

// Counts on stderr, if that is a terminal.
void show_progress(size_t done, size_t count, const char *things);

int processor_count(void);
double seconds_now(void);

#endif
