// Tests the exercises: the starter fails, the solution passes, each wrong answer is diagnosed.
#include "commands.h"
#include "diagnosis.h"
#include "files.h"

#include <string.h>

enum { LEAST_HINTS = 2, LEAST_MISTAKES = 3 };

typedef struct {
    const options *given;
    exercise *tasks;
    size_t count, failed;
} suite;

// One exercise under test.
typedef struct {
    FILE *out;
    const exercise *task;
    bool verbose, ok;
} trial;

static void require(trial *test, bool condition, const char *complaint, const char *report) {
    if (condition)
        return;
    test->ok = false;
    fprintf(test->out, "  PROBLEM: %s\n", complaint);
    put_indented(test->out, test->verbose ? "" : report, 6);
}

static verdict try_answer(trial *test, const char *label, const char *answer, bool all_tests) {
    const verdict result =
        judge(&(attempt){.task = test->task, .answer = answer, .all_tests = all_tests}, false);
    if (test->verbose) {
        fprintf(test->out, "  --- %s: %s\n", label, result.passed ? "passes" : "fails");
        put_indented(test->out, result.report, 6);
    }
    return result;
}

static void test_folder(trial *test) {
    const exercise *const task = test->task;
    require(test, contains(split("function bug budget kernel lab", " "), task->kind),
            "kind must be function, bug, budget, kernel or lab", "");
    require(test, task->hints.count >= LEAST_HINTS, "it needs two hints or more", "");
    require(test, task->mistake_count >= LEAST_MISTAKES, "it needs three mistakes or more", "");
    require(test, task->variants.count == 0 || task->variants.count >= 3,
            "it needs three `vary:` lines or more, or none", "");
    for (size_t i = 0; i <= task->mistake_count; i++) {
        const char *const section = i ? task->mistakes[i - 1].section : task->section;
        require(test, section_exists(task, section), format("the book has no section %s", section),
                "");
    }
    require(test, starts_with(task->starter, "/"), "the starter must open with the task", "");
    require(test, starts_with(task->solution, "/"), "the solution must open with its explanation",
            "");
}

static void test_mistakes(trial *test, const verdict *starter) {
    const exercise *const task = test->task;
    verdict *const results = allocate(task->mistake_count * sizeof *results);
    for (size_t i = 0; i < task->mistake_count; i++) {
        const mistake *const wrong = &task->mistakes[i];
        results[i] = try_answer(test, wrong->diagnosis, wrong_answer(task, wrong), false);
        remember_fingerprint(task, i, results[i].fingerprint);
    }
    for (size_t i = 0; i < task->mistake_count; i++) {
        const mistake *const wrong = &task->mistakes[i];
        const verdict *const result = &results[i];
        const char *const which = format("mistake %zu (%.40s...)", i + 1, wrong->diagnosis);
        require(test, result->built, format("%s does not build", which), result->report);
        require(test, !result->passed, format("%s passes", which), "");
        if (!result->built || result->passed)
            continue;
        require(
            test, diagnose(task, result) == wrong,
            format("%s fails just as an earlier one does, so it gets the wrong diagnosis", which),
            result->report);
        // Only a bug hunt starts from a mistake.
        require(test, same(task->kind, "bug") || result->fingerprint != starter->fingerprint,
                format("%s fails just as the starter does", which), result->report);
        require(test, wrong->shows.count, format("%s needs a `shows:` line", which),
                result->report);
        for (size_t k = 0; k < wrong->shows.count; k++)
            require(test, strstr(result->report, wrong->shows.items[k]),
                    format("%s does not show \"%s\"", which, wrong->shows.items[k]),
                    result->report);
    }
}

// The solution for the parameters before these must fail: last year's answers are no use.
static void test_old_solution(trial *test) {
    const exercise *const task = test->task;
    const size_t count = task->variants.count;
    const size_t earlier[] = {0, task->variant > 1 ? task->variant - 1 : count - 1};
    for (size_t i = 0; i < COUNT(earlier); i++) {
        const exercise old = load_exercise(task->name, earlier[i]);
        const char *const label = format("the solution for %s", task->variants.items[earlier[i]]);
        require(test, !try_answer(test, label, old.solution, false).passed,
                format("%s still passes", label), "");
    }
}

static void test_on_simulator(trial *test) {
    const exercise *const task = test->task;
    test_folder(test);
    const verdict solution = try_answer(test, "the solution", task->solution, false);
    require(test, solution.passed, "the solution fails", solution.report);
    if (!solution.passed)
        return;
    const verdict starter = try_answer(test, "the starter", task->starter, false);
    require(test, starter.built, "the starter does not build", starter.report);
    require(test, !starter.passed, "the starter passes", "");
    test_mistakes(test, &starter);
    if (task->variant)
        test_old_solution(test);
}

static bool test_exercise(FILE *out, size_t i, const void *context) {
    const suite *const all = context;
    const exercise *const task = &all->tasks[i];
    trial test = {out, task, all->given->verbose, true};
    if (!task->solution)
        die("%s has no solution to test", task->name);
    if (all->given->gpu) {
        const verdict result =
            judge(&(attempt){.task = task, .answer = task->solution, .gpu = true}, false);
        test.verbose = false;
        require(&test, result.passed, "the solution fails on the GPU", result.report);
    } else {
        test_on_simulator(&test);
    }
    return test.ok;
}

static void show_result(size_t i, bool ok, const char *text, void *context) {
    suite *const all = context;
    const exercise *const task = &all->tasks[i];
    all->failed += !ok;
    printf("%-5s%s%s\n%s", ok ? "ok" : "BAD", task->name,
           task->variant ? format(" with %s", task->variants.items[task->variant]) : "", text);
}

static void enrol(suite *all, const exercise *task) {
    if (all->given->gpu && !has_kernel(task))
        return;
    const size_t end = all->given->variants ? task->variants.count : 1;
    for (size_t variant = all->given->variants; variant < end; variant++) {
        all->tasks = grow(all->tasks, all->count, sizeof *all->tasks);
        all->tasks[all->count++] = load_exercise(task->name, variant);
    }
}

int selftest_command(const options *given) {
    const course chosen = choose_chapters(load_course(NULL), given->chapters);
    suite all = {.given = given};
    for (size_t i = 0; i < given->arguments.count; i++)
        enrol(&all, find_exercise(chosen, given->arguments.items[i]));
    for (size_t i = 0; i < chosen.count && !given->arguments.count; i++)
        enrol(&all, &chosen.items[i]);
    if (!all.count)
        die("nothing to test: no chosen exercise has %s", given->gpu ? "a kernel" : "parameters");
    test_limits.wall_seconds *= 10; // a busy machine is no fault of the exercise
    in_parallel(all.count, given->jobs, test_exercise, show_result, &all);
    printf("%zu of %zu are sound.\n", all.count - all.failed, all.count);
    return all.failed != 0;
}
