/* Criterion's main, except that a run which tests nothing cannot look like a pass. */
#include "backend.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

static size_t tests_passed;

ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    tests_passed = stats->tests_passed;
}

int main(int argc, char **argv) {
    const char *const missing = backend_missing();
    if (missing) {
        printf("Skipped: %s.\n", missing);
        return EXIT_SKIPPED;
    }
    struct criterion_test_set *const tests = criterion_initialize();
    int status = 0;
    if (criterion_handle_args(argc, argv, true)) {
        if (!criterion_run_all_tests(tests))
            status = 1;
        else if (tests_passed == 0)
            status = EXIT_SKIPPED;
    }
    criterion_finalize(tests);
    return status;
}
