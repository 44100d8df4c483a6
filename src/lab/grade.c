// ./lab grade: marks submissions with this checkout's checks.
#include "commands.h"
#include "diagnosis.h"
#include "files.h"
#include "marks.h"

#include <stdlib.h>
#include <string.h>

// An answer that has to be run, and the mark that it is for.
typedef struct {
    attempt try;
    mark *result;
} entry;

typedef struct {
    const options *given;
    gradebook book;
    entry *entries;
    size_t count, unmarked;
} grading;

// How many tests pass with no work at all.
static int free_tests(const exercise *task) {
    const char *const path = join(cache_folder(task), "free-tests");
    const char *known = read_file(path);
    if (!known) {
        const attempt starter = {.task = task, .answer = task->starter, .all_tests = true};
        known = format("%d\n", judge(&starter, false).tests_passed);
        write_file(path, known);
    }
    return (int)strtol(known, NULL, 10);
}

// Partial credit is the share of the way from the starter's count of passes to all of them.
static int score_of(const exercise *task, const verdict *result) {
    if (result->passed)
        return FULL_MARKS;
    if (result->tests_passed <= 0 || result->tests_passed >= result->tests)
        return 0;
    const int unearned = free_tests(task);
    if (result->tests_passed <= unearned)
        return 0;
    return (int)((int64_t)FULL_MARKS * (result->tests_passed - unearned) /
                 (result->tests - unearned));
}

// Writes the score on the first line, and then the feedback.
static bool mark_answer(FILE *out, size_t i, const void *context) {
    const attempt *const try = &((const grading *)context)->entries[i].try;
    const verdict result = judge(try, false);
    fprintf(out, "%d\n", score_of(try->task, &result));
    if (result.tests)
        fprintf(out, "%d of %d tests pass.\n\n", result.tests_passed, result.tests);
    fputs(result.report, out);
    const mistake *const known = diagnose(try->task, &result);
    if (known)
        fprintf(out, "\n%s", diagnosis_text(try->task, known, "book"));
    return true;
}

static void save_progress(const grading *work) {
    if (work->given->gradescope)
        write_gradescope(work->given->gradescope, &work->book);
}

// Whether the answer opens with the task as other parameters would have it.
static bool is_for_another_seed(const attempt *try) {
    for (size_t variant = 0; variant < try->task->variants.count; variant++) {
        const char *const starter = load_exercise(try->task->name, variant).starter;
        const char *const end = strstr(starter, "\n\n");
        const char *const statement = end ? slice(starter, end) : starter;
        if (starts_with(try->answer, statement) && !starts_with(try->task->starter, statement))
            return true;
    }
    return false;
}

static void take_mark(size_t i, bool marked, const char *text, void *context) {
    grading *const work = context;
    const entry *const done = &work->entries[i];
    char *feedback;
    const int score = (int)strtol(text, &feedback, 10);
    const size_t row = (size_t)(done->result - work->book.marks) / work->book.chosen.count;
    list *const notes = &work->book.submissions[row].notes;
    if (marked) {
        *done->result = (mark){score, trim(feedback)};
        if (score < FULL_MARKS && is_for_another_seed(&done->try))
            add(notes, format("%s has the task of another --seed", done->try.task->name));
    } else {
        done->result->output = "The grader was stopped while it ran this answer.";
        add(notes, format("the grader was stopped in %s", done->try.task->name));
        work->unmarked++;
    }
    save_progress(work);
    show_progress(i + 1, work->count, "answers");
}

static const char *answer_in(const submission *one, course chosen, const exercise *task) {
    const char *const text = one->answers[task - chosen.items].text;
    return text ? text : task->starter;
}

static void enter(grading *work, size_t row, const exercise *task) {
    const course chosen = work->book.chosen;
    const submission *const one = &work->book.submissions[row];
    const size_t column = (size_t)(task - chosen.items);
    mark *const result = &work->book.marks[row * chosen.count + column];
    attempt try = {.task = task, .answer = answer_in(one, chosen, task), .all_tests = true};
    if (same(try.answer, task->starter)) {
        result->output = one->answers[column].text ? "This is the starter, unchanged."
                                                   : format("%s is missing.", task->answer_name);
        return;
    }
    for (size_t i = 0; i < task->with.count; i++) {
        const exercise *const lab = find_lab(chosen, task->with.items[i]);
        add(&try.headers, lab ? answer_in(one, chosen, lab) : library_header(task->with.items[i]));
    }
    result->output = "The time ran out before this answer's turn came.";
    work->entries = grow(work->entries, work->count, sizeof *work->entries);
    work->entries[work->count++] = (entry){try, result};
}

int grade_command(const options *given) {
    const course chosen = choose_chapters(load_course(given->seed), given->chapters);
    const list paths = given->arguments;
    if (given->gradescope && paths.count != 1)
        die("--gradescope takes one submission");
    for (size_t row = 0; row < paths.count; row++)
        if (!exists(paths.items[row]))
            die("there is no submission %s", paths.items[row]);

    grading work = {.given = given,
                    .book = {chosen, given->seed, allocate(paths.count * sizeof(submission)),
                             paths.count, allocate(paths.count * chosen.count * sizeof(mark))}};
    for (size_t row = 0; row < paths.count; row++) {
        work.book.submissions[row] = read_submission(paths.items[row], chosen);
        for (size_t i = 0; i < chosen.count; i++)
            enter(&work, row, &chosen.items[i]);
    }
    save_progress(&work);
    in_parallel(work.count, given->jobs, mark_answer, take_mark, &work);
    if (given->json)
        write_json(stdout, &work.book);
    else if (!given->gradescope)
        write_csv(stdout, &work.book);
    if (work.unmarked)
        fprintf(stderr, "lab: %zu answers could not be marked; see the notes\n", work.unmarked);
    return work.unmarked != 0;
}
