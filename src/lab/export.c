// ./lab export: a handout for students, an autograder for Gradescope, and the solutions to both.
#include "commands.h"
#include "config.h"
#include "diagnosis.h"
#include "files.h"

#include <archive.h>
#include <archive_entry.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

#define TEMPLATES LAB_SOURCE_DIR "/src/lab/handout"

static void copy_file(const char *to, const char *from) {
    size_t size;
    const char *const bytes = read_bytes(from, SIZE_MAX, &size);
    if (!bytes)
        die("cannot read %s: %s", from, strerror(errno));
    write_bytes(to, bytes, size, starts_with(bytes, "#!"));
}

static void copy_folder(const char *to, const char *from) {
    const list files = files_under(from);
    for (size_t i = 0; i < files.count; i++)
        if (!strstr(files.items[i], "__pycache__"))
            copy_file(join(to, files.items[i]), join(from, files.items[i]));
}

// All that `./lab` needs, but for the exercises and the tests that hold answers to them.
static void copy_project(const char *to) {
    const list parts = split("lab CMakeLists.txt CMakePresets.json LICENSE .clang-format "
                             ".gitignore chapters docs kernels src tests",
                             " ");
    for (size_t i = 0; i < parts.count; i++) {
        const char *const from = join(LAB_SOURCE_DIR, parts.items[i]);
        if (is_folder(from))
            copy_folder(join(to, parts.items[i]), from);
        else if (exists(from))
            copy_file(join(to, parts.items[i]), from);
    }
    remove_tree(join(to, "tests/lab"));
}

// The edits that make a wrong answer quote the solution. Its fingerprint does not.
static char *public_manifest(const exercise *task) {
    writer *const text = start_writing();
    const list lines = lines_of(task->manifest);
    size_t mistakes = 0;
    bool secret = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *const line = lines.items[i];
        if (*line != ' ' && *line != '#' && *line)
            secret = strchr("-+", *line) || starts_with(line, "vary:") ||
                     starts_with(line, "shows:") || starts_with(line, "fingerprint:");
        if (starts_with(line, "mistake:") && mistakes++)
            fprintf(text->out, "fingerprint: %" PRIx64 "\n", fingerprint_of(task, mistakes - 2));
        if (!secret && *line != '#' && *line)
            fprintf(text->out, "%s\n", line);
    }
    if (mistakes)
        fprintf(text->out, "fingerprint: %" PRIx64 "\n", fingerprint_of(task, mistakes - 1));
    return finish_writing(text);
}

typedef struct {
    course chosen;
    const char *folder;
    bool failed;
} shipment;

static bool export_exercise(FILE *out, size_t i, const void *context) {
    (void)out;
    const shipment *const job = context;
    const exercise *const task = &job->chosen.items[i];
    const char *const folder = format("%s/handout/exercises/%s", job->folder, task->name);
    const char *const starter = format("starter%s", extension(task));
    write_file(join(folder, "exercise.txt"), public_manifest(task));
    write_file(join(folder, starter), exercise_file(task, starter));
    if (task->check)
        write_file(join(folder, "check.c"), task->check);
    write_file(format("%s/solutions/%s", job->folder, task->answer_name), task->solution);
    return true;
}

static void note_exported(size_t i, bool exported, const char *text, void *context) {
    (void)text;
    shipment *const job = context;
    job->failed |= !exported;
    show_progress(i + 1, job->chosen.count, "exercises");
}

static void add_to_zip(struct archive *zip, const char *name, const char *from) {
    size_t size = 0;
    const char *const bytes = read_bytes(from, SIZE_MAX, &size);
    if (!bytes)
        die("cannot read %s: %s", from, strerror(errno));
    struct archive_entry *const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mode(entry, AE_IFREG | (starts_with(bytes, "#!") ? 0755 : 0644));
    archive_entry_set_mtime(entry, time(NULL) - 24 * 3600, 0); // in no time zone's future
    if (archive_write_header(zip, entry) != ARCHIVE_OK || archive_write_data(zip, bytes, size) < 0)
        die("cannot write the autograder: %s", archive_error_string(zip));
    archive_entry_free(entry);
}

// The autograder is a handout without the book, so a submission finds no solution there either.
static void write_autograder(const char *path, const char *handout) {
    struct archive *const zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    if (archive_write_open_filename(zip, path) != ARCHIVE_OK)
        die("cannot write %s: %s", path, archive_error_string(zip));
    add_to_zip(zip, "setup.sh", TEMPLATES "/setup.sh");
    add_to_zip(zip, "run_autograder", TEMPLATES "/run_autograder");
    const list files = files_under(handout);
    for (size_t i = 0; i < files.count; i++)
        add_to_zip(zip, join("bitlane", files.items[i]), join(handout, files.items[i]));
    if (archive_write_close(zip) != ARCHIVE_OK)
        die("cannot write %s: %s", path, archive_error_string(zip));
    archive_write_free(zip);
}

// An option as a shell would need it, or nothing if it was not given.
static const char *option_text(const char *name, const char *value) {
    return value ? format(" --%s '%s'", name, replace(value, "'", "'\\''")) : "";
}

int export_command(const options *given) {
    static const char *const parts[] = {"handout", "autograder.zip", "solutions"};
    const char *const folder = given->arguments.items[0];
    const char *const book = LAB_BUILD_DIR "/html";
    shipment job = {.chosen = choose_chapters(load_course(given->seed), given->chapters),
                    .folder = join(folder, ".unfinished-export")};
    for (size_t i = 0; i < job.chosen.count; i++)
        if (!job.chosen.items[i].solution)
            die("export needs the solutions, and a handout has none");
    if (!*folder)
        die("export needs the name of a folder");
    if (!exists(join(book, "index.html")))
        die("the handout needs the book; ./lab book builds it");
    for (size_t i = 0; i < COUNT(parts); i++) // an old handout may hold someone's answers
        if (exists(join(folder, parts[i])))
            die("%s is already there; remove it, or choose another folder", join(folder, parts[i]));

    // All is made under a hidden name, so a failure leaves nothing that looks whole.
    remove_tree(job.folder);
    fprintf(stderr, "Running each exercise's wrong answers, to record how they fail.\n");
    const char *const handout = join(job.folder, "handout");
    copy_project(handout);
    copy_file(join(handout, "README.md"), TEMPLATES "/README.md");
    in_parallel(job.chosen.count, given->jobs, export_exercise, note_exported, &job);
    if (job.failed) {
        remove_tree(job.folder);
        die("an exercise could not be exported");
    }
    write_autograder(join(job.folder, "autograder.zip"), handout);
    copy_folder(join(handout, "book"), book);
    for (size_t i = 0; i < COUNT(parts); i++)
        if (rename(join(job.folder, parts[i]), join(folder, parts[i])) != 0)
            die("cannot write %s: %s", join(folder, parts[i]), strerror(errno));
    remove_tree(job.folder);

    printf("%zu exercises are in %s:\n"
           "  handout/        for the students\n"
           "  autograder.zip  for Gradescope\n"
           "  solutions/      for you alone\n"
           "To mark by hand: ./lab grade%s%s SUBMISSION...\n",
           job.chosen.count, folder, option_text("seed", given->seed),
           option_text("chapters", given->chapters));
    return 0;
}
