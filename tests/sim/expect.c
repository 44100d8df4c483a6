#include "expect.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CASES = 128 };

static struct criterion_test cases[MAX_CASES];
static struct criterion_test_extra_data details[MAX_CASES];
static void (*bodies[MAX_CASES])(void);
static int case_count;

static void run_current_case(void) {
    for (int i = 0; i < case_count; i++)
        if (strcmp(cases[i].name, criterion_current_test->name) == 0) {
            criterion_internal_test_setup();
            criterion_internal_test_main(bodies[i]);
            criterion_internal_test_teardown();
        }
}

void add_case(const char *suite, const char *name, void (*run)(void)) {
    if (case_count == MAX_CASES)
        abort();
    details[case_count] = (struct criterion_test_extra_data){.identifier_ = name, .file_ = suite};
    cases[case_count] =
        (struct criterion_test){name, suite, run_current_case, &details[case_count]};
    bodies[case_count++] = run;
}

int main(int argc, char **argv) {
    struct criterion_test_set *const tests = criterion_initialize();
    for (int i = 0; i < case_count; i++)
        criterion_register_test(tests, &cases[i]);
    const bool failed = criterion_handle_args(argc, argv, true) && !criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return failed;
}

void expect_equal(const char *what, int line, uint64_t actual, uint64_t expected) {
    if (actual != expected)
        cr_assert_fail("line %d: %s is %" PRIu64 " (0x%" PRIX64 "), not %" PRIu64, line, what,
                       actual, actual, expected);
}

void expect_text(const char *text, const char *part) {
    cr_assert_not_null(strstr(text, part), "no \"%s\" in:\n%s", part, text);
}

void expect_blame(const char *report, const char *marker) {
    const char *const colon = strstr(report, ".cu:");
    cr_assert_not_null(colon, "no source line in:\n%s", report);
    char text[4096];
    snprintf(text, sizeof text, "%.*s.cu", (int)(colon - report), report);
    FILE *const source = fopen(text, "r");
    cr_assert_not_null(source, "cannot open %s", text);
    for (long line = strtol(colon + strlen(".cu:"), NULL, 10); line > 0; line--)
        cr_assert_not_null(fgets(text, sizeof text, source));
    fclose(source);
    char ending[64];
    snprintf(ending, sizeof ending, "// %s\n", marker);
    cr_assert_not_null(strstr(text, ending), "the report blames\n%s%s", text, report);
}

void expect_ok(bl_status status) {
    if (status != BL_OK)
        cr_assert_fail("%s", bl_sim_diagnosis());
}

void expect_fault(bl_status status, bl_sim_fault fault, const char *marker, const char *part) {
    cr_assert_eq(status, BL_ERROR_LAUNCH, "the launch passed, though %s is wrong", marker);
    cr_assert_eq(bl_sim_last_fault(), fault, "another fault:\n%s", bl_sim_diagnosis());
    if (marker)
        expect_blame(bl_sim_diagnosis(), marker);
    expect_text(bl_sim_diagnosis(), part);
}
