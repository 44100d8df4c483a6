// Turns an answer into a program that checks it.
#ifndef LAB_BUILD_H
#define LAB_BUILD_H

#include "course.h"

typedef struct {
    const exercise *task;
    const char *answer;
    list headers;   // the student's text for each of task->with; if empty, the library's own
    bool gpu;       // run kernels on real hardware
    bool all_tests; // go on after the first test that fails
} attempt;

typedef struct {
    const char *problem; // NULL if the program is there
    const char *rule;    // the broken rule, if that is the problem
    const char *warnings;
} build_result;

// Leaves the program `check` in the folder `scratch`.
build_result build(const attempt *try, const char *scratch);

// Rewrites the paths in a tool's message as the student knows them.
char *short_paths(const char *text);

bool has_kernel(const exercise *task);
bool can_use_gpu(void);

// A folder under build/ for what can be reused while the exercise and the library stay the same.
char *cache_folder(const exercise *task);

#endif
