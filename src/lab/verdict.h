// Builds and runs an attempt, and says how it went.
#ifndef LAB_VERDICT_H
#define LAB_VERDICT_H

#include "build.h"
#include "process.h"

typedef struct {
    bool passed;
    bool built; // or stopped by a rule, which is not the compiler's doing
    int tests, tests_passed;
    const char *report;   // why it failed
    uint64_t fingerprint; // the same for answers that fail in the same way; never 0
} verdict;

// For each test of a check. A command may change them before it starts.
extern limits test_limits;

verdict judge(const attempt *try, bool colour);

#endif
