#include "verdict.h"

#include "files.h"
#include "picture.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { PRINTED_LINES = 8 };

limits test_limits = {
    .cpu_seconds = 3, .wall_seconds = 30, .memory_bytes = 512U << 20, .file_bytes = 4U << 20};

// Puts the reason for a failure in words. `kind` is the part that identifies the mistake.
typedef struct {
    const char *text, *kind;
} reason;

static const char *letters_of(const char *text) {
    writer *const letters = start_writing();
    const list words = split(text, " ");
    for (size_t i = 0; i < words.count; i++)
        if (!strpbrk(words.items[i], "0123456789"))
            fputs(words.items[i], letters->out);
    return finish_writing(letters);
}

// UBSan prints "FILE:LINE:COLUMN: runtime error: WHAT".
static reason undefined_behaviour(const char *output) {
    const char *const mark = ": runtime error: ";
    const char *const found = strstr(output, mark);
    if (!found)
        return (reason){0};
    const char *start = found;
    while (start > output && start[-1] != '\n')
        start--;
    const char *const what = slice(found + strlen(mark), found + strcspn(found, "\n"));
    const char *const where = slice(start, found);
    return (reason){format("Undefined behaviour at %s: %s.", where, what), letters_of(what)};
}

static const char *signal_text(int number) {
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return "It crashed: it used memory that is not its own, such as the byte past the end of a "
               "buffer,\nor it ran out of memory or stack.";
    case SIGXCPU:
    case SIGKILL: return "It ran out of time. Is there a loop that never ends?";
    case SIGXFSZ: return "It printed too much, and was stopped.";
    case SIGABRT: return "It aborted.";
    default: return format("It crashed: %s.", strsignal(number));
    }
}

static reason explain(const lab_record *record, const ending *end, const char *output) {
    const char *text = "";
    if (record->signal || record->exited) {
        const reason undefined = undefined_behaviour(output);
        if (undefined.text)
            return undefined;
        text = record->exited ? "It ended the program before the test was over. Return; do not "
                                "call exit()."
                              : signal_text(record->signal);
    } else if (record->failed) {
        return (reason){format("%.*s", (int)sizeof record->message, record->message), ""};
    } else if (end->timed_out) {
        text = "It ran out of time. Is it waiting for something?";
    } else {
        text = "The check ended before its tests were over. Does the answer call exit()?";
    }
    return (reason){text, text};
}

static void put_last_lines(FILE *out, const char *output) {
    const list lines = lines_of(output);
    const size_t first = lines.count > PRINTED_LINES ? lines.count - PRINTED_LINES : 0;
    if (lines.count)
        fputs(first ? "\nThe last lines that it printed:\n" : "\nIt printed:\n", out);
    for (size_t i = first; i < lines.count; i++)
        fprintf(out, "  %s\n", printable(format("%.200s", lines.items[i])));
}

// 2_keeps_the_sign becomes "keeps the sign".
static const char *test_title(const lab_record *record) {
    const char *name = format("%.*s", (int)sizeof record->test, record->test);
    while (isdigit((unsigned char)*name) || *name == '_')
        name++;
    return replace(name, "_", " ");
}

static void describe(verdict *result, const lab_record *record, const ending *end, bool colour) {
    const bool cut = record->failed && record->output_size >= 0 &&
                     (size_t)record->output_size < end->output_size;
    const char *output = cut ? slice(end->output, end->output + record->output_size) : end->output;
    const reason why = explain(record, end, output);
    const char *const call = format("%.*s", (int)sizeof record->call, record->call);

    writer *const report = start_writing();
    if (record->test[0])
        fprintf(report->out, "Test: %s\n", printable(test_title(record)));
    if (*call)
        fprintf(report->out, "Case: %s\n", printable(call));
    if (*why.text)
        fprintf(report->out, "%s\n", printable(short_paths(why.text)));
    draw_case(report->out, record, colour);
    if (record->note[0] && record->picture != LAB_NO_PICTURE)
        fprintf(report->out, "\n%s\n",
                printable(format("%.*s", (int)sizeof record->note, record->note)));
    if (!starts_with(why.text, "Undefined"))
        put_last_lines(report->out, output);
    result->report = finish_writing(report);
    result->fingerprint =
        hash_text(hash_text(hash_text(record->fingerprint, test_title(record)), call), why.kind);
}

static void run_check(verdict *result, const attempt *try, const char *scratch, bool colour) {
    const char *const path = join(scratch, "record");
    lab_record *const record = allocate(sizeof *record);
    write_bytes(path, record, sizeof *record, false);
    setenv(LAB_RECORD_VARIABLE, path, 1);
    setenv("UBSAN_OPTIONS",
           "abort_on_error=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:symbolize=0:"
           "print_summary=0:color=never",
           1);

    list command = split("./check --jobs 1", " ");
    if (!try->all_tests)
        add(&command, "--fail-fast");
    // CUDA reserves far more address space than it uses, and takes a while to start.
    const ending end = run(command, scratch, try->gpu ? (limits){.wall_seconds = 60} : test_limits);

    size_t size = 0;
    const char *const bytes = read_bytes(path, sizeof *record, &size);
    if (bytes)
        memcpy(record, bytes, size);
    result->tests = record->tests;
    result->tests_passed = record->passed;
    result->passed = end.succeeded && record->complete && !record->failed && record->tests > 0 &&
                     record->passed == record->tests;
    if (!result->passed)
        describe(result, record, &end, colour);
}

verdict judge(const attempt *try, bool colour) {
    const char *const temporary = getenv("TMPDIR");
    char *const scratch =
        join(temporary && *temporary == '/' ? temporary : "/tmp", "bitlane-lab-XXXXXX");
    if (!mkdtemp(scratch))
        die("cannot make the folder %s: %s", scratch, strerror(errno));

    const build_result made = build(try, scratch);
    verdict result = {.built = !made.problem || made.rule, .report = ""};
    if (made.problem) {
        result.report = format("%s\n", made.problem);
        result.fingerprint = hash_text(0, made.rule ? made.rule : "not built");
    } else {
        run_check(&result, try, scratch, colour);
    }
    if (!result.passed && !made.problem && made.warnings)
        result.report = format("%s\nThe compiler warned:\n%s\n", result.report, made.warnings);
    result.fingerprint |= 1;
    remove_tree(scratch);
    return result;
}
