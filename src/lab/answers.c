#include "answers.h"

#include "config.h"
#include "files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The first line of answers/progress.txt. Each further line is "EXERCISE KEY VALUE"; the last wins.
#define PROGRESS_FORMAT "bitlane progress 1"

static const char *answers_folder(void) {
    const char *const chosen = getenv("BITLANE_ANSWERS");
    return chosen && *chosen ? chosen : LAB_SOURCE_DIR "/answers";
}

char *answer_path(const exercise *task) {
    return join(answers_folder(), task->answer_name);
}

char *shown_path(const char *path) {
    char here[4096];
    const char *const prefix = getcwd(here, sizeof here) ? join(here, "") : "";
    return format("%s", starts_with(path, prefix) ? path + strlen(prefix) : path);
}

void create_answer(const exercise *task) {
    write_new_file(answer_path(task), task->starter);
}

char *reset_answer(const exercise *task) {
    const char *const path = answer_path(task);
    size_t size;
    const char *const old = read_bytes(path, SIZE_MAX, &size);
    char *backup = NULL;
    if (exists(path) && !(old && size == strlen(task->starter) && same(old, task->starter))) {
        const char *const folder = join(answers_folder(), "backups");
        make_folders(folder);
        for (int n = 1; !backup || exists(backup); n++)
            backup = format("%s/%s.%d%s", folder, task->name, n, extension(task));
        if (rename(path, backup) != 0)
            die("cannot keep %s as %s: %s", path, backup, strerror(errno));
    }
    create_answer(task);
    return backup;
}

char *answer_text(const char *bytes, size_t size) {
    if (size > MAX_ANSWER_BYTES)
        return format("#error \"This file is larger than %d bytes.\"\n", MAX_ANSWER_BYTES);
    if (memchr(bytes, 0, size))
        return format("#error \"This is not plain text. Save the file as UTF-8.\"\n");
    return plain_lines(bytes);
}

static const char *read_answer(const exercise *task) {
    size_t size;
    const char *const path = answer_path(task);
    const char *const bytes = read_bytes(path, MAX_ANSWER_BYTES + 1, &size);
    if (bytes)
        return answer_text(bytes, size);
    return exists(path) ? "#error \"This file cannot be read.\"\n" : task->starter;
}

attempt current_attempt(course all, const exercise *task) {
    attempt try = {.task = task, .answer = read_answer(task)};
    for (size_t i = 0; i < task->with.count; i++) {
        const exercise *const lab = find_lab(all, task->with.items[i]);
        add(&try.headers, lab ? read_answer(lab) : library_header(task->with.items[i]));
    }
    return try;
}

static char *progress_path(void) {
    return join(answers_folder(), "progress.txt");
}

// NULL if a later release wrote it. We then neither read nor change it.
static const char *progress_text(void) {
    const char *const text = read_file(progress_path());
    if (!text || !*text)
        return PROGRESS_FORMAT "\n";
    if (starts_with(plain_lines(text), PROGRESS_FORMAT "\n"))
        return plain_lines(text);
    static bool warned;
    if (!warned)
        fprintf(stderr, "lab: %s is not in a format that this release knows, so it is left alone\n",
                progress_path());
    warned = true;
    return NULL;
}

static const char *recall(const char *name, const char *key) {
    const char *const text = progress_text();
    const char *const prefix = format("\n%s %s ", name, key);
    const char *value = "";
    for (const char *at = text; at && (at = strstr(at, prefix)); at++)
        value = at + strlen(prefix);
    return slice(value, value + strcspn(value, "\n"));
}

// It appends, so `hint` and `watch` in two terminals lose none of each other's lines.
static void note(const char *name, const char *key, const char *value) {
    const char *const text = progress_text();
    if (!text || same(recall(name, key), value))
        return;
    make_folders(answers_folder());
    FILE *const out = fopen(progress_path(), "a");
    if (out && ftell(out) == 0)
        fputs(PROGRESS_FORMAT "\n", out);
    if (out)
        fprintf(out, "%s%s %s %s\n", ends_with(text, "\n") ? "" : "\n", name, key, value);
    if (!out || fclose(out) != 0)
        fprintf(stderr, "lab: cannot write %s: %s\n", progress_path(), strerror(errno));
}

// A pass holds until the answer, a header under it or the check changes.
static char *state_of(const attempt *try) {
    uint64_t hash = hash_text(hash_text(0, try->answer), try->task->check ? try->task->check : "");
    for (size_t i = 0; i < try->headers.count; i++)
        hash = hash_text(hash, try->headers.items[i]);
    return format("%016" PRIx64, hash);
}

progress progress_of(const attempt *try) {
    if (same(try->answer, try->task->starter))
        return NOT_STARTED;
    return same(recall(try->task->name, "passed"), state_of(try)) ? PASSED : STARTED;
}

void record_pass(const attempt *try) {
    note(try->task->name, "passed", state_of(try));
}

size_t hints_taken(const exercise *task) {
    return strtoul(recall(task->name, "hints"), NULL, 10);
}

void record_hints(const exercise *task, size_t count) {
    note(task->name, "hints", format("%zu", count));
}

const exercise *last_checked(course all) {
    const char *const name = recall("course", "current");
    for (size_t i = 0; i < all.count; i++)
        if (same(all.items[i].name, name))
            return &all.items[i];
    return all.items;
}

void record_checked(const exercise *task) {
    note("course", "current", task->name);
}
