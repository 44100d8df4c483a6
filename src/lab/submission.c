#include "submission.h"

#include "answers.h"
#include "files.h"

#include <archive.h>
#include <archive_entry.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_INNER_ARCHIVE_BYTES = 64 << 20, MAX_ENTRIES = 200000 };

typedef struct {
    submission *result;
    course all;
} search;

static char *lower_case(const char *text) {
    char *const lower = replace(text, "\\", "/"); // some zips from Windows use backslashes
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

// Metadata from macOS, hidden files, and what `reset` put aside.
static bool is_litter(const char *lower) {
    const list parts = split(lower, "/");
    for (size_t i = 0; i < parts.count; i++)
        if (same(parts.items[i], "__macosx") || same(parts.items[i], "backups") ||
            (parts.items[i][0] == '.' && strspn(parts.items[i], ".") < strlen(parts.items[i])))
            return true;
    return false;
}

// Browsers and course sites rename files, as in "11-nibbles (1).c" and "ada_123_11-nibbles.c".
static const exercise *exercise_for(course all, const char *path) {
    const char *const lower = lower_case(path);
    const char *const name = base_name(lower);
    for (const exercise *task = all.items; task < all.items + all.count; task++)
        if (strstr(name, lower_case(task->name)) && !is_litter(lower) &&
            (ends_with(name, extension(task)) ||
             ends_with(name, format("%s.txt", extension(task)))))
            return task;
    return NULL;
}

static bool is_archive(const char *path) {
    const char *const lower = lower_case(path);
    return !is_litter(lower) && (ends_with(lower, ".zip") || ends_with(lower, ".tar.gz") ||
                                 ends_with(lower, ".tgz") || ends_with(lower, ".tar"));
}

static void offer(const search *in, const exercise *task, const char *path, const char *bytes,
                  size_t size) {
    const char *const text = answer_text(bytes, size);
    const char *const lower = lower_case(format("/%s", path));
    const int rank = 1 + 4 * !same(text, task->starter) +
                     2 * same(base_name(lower), task->answer_name) +
                     (strstr(lower, "/answers/") != NULL);
    found_answer *const best = &in->result->answers[task - in->all.items];
    if (rank > best->rank)
        *best = (found_answer){text, path, rank, NULL};
    else if (rank == best->rank && !same(text, best->text))
        best->rival = path;
}

// Reads no more than `limit`, whatever the archive claims. The caller frees the result.
static char *read_entry(struct archive *archive, size_t limit, size_t *size) {
    char *const bytes = calloc(limit + 1, 1);
    if (!bytes)
        die("out of memory");
    la_ssize_t got = 0;
    for (*size = 0; *size < limit; *size += (size_t)got)
        if ((got = archive_read_data(archive, bytes + *size, limit - *size)) <= 0)
            break;
    if (got >= 0)
        return bytes;
    free(bytes);
    return NULL;
}

static struct archive *new_reader(void) {
    struct archive *const archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    return archive;
}

static void note_damage(const search *in, const char *path, struct archive *archive) {
    const char *const cause = archive_error_string(archive);
    add(&in->result->notes, format("cannot read %s: %s", path, cause ? cause : "it is damaged"));
}

// Closes the archive. An outer one is also searched for archives, but no deeper.
static void search_archive(const search *in, struct archive *archive, int status, const char *name,
                           bool outer) {
    struct archive_entry *entry;
    for (int count = 0; status >= ARCHIVE_WARN && count < MAX_ENTRIES; count++) {
        status = archive_read_next_header(archive, &entry);
        if (status == ARCHIVE_EOF || status < ARCHIVE_WARN)
            break;
        if (archive_entry_filetype(entry) != AE_IFREG || !archive_entry_pathname(entry))
            continue;
        const char *const path = join(name, archive_entry_pathname(entry));
        const exercise *const task = exercise_for(in->all, archive_entry_pathname(entry));
        if (!task && !(outer && is_archive(archive_entry_pathname(entry))))
            continue;
        size_t size;
        char *const bytes =
            read_entry(archive, task ? MAX_ANSWER_BYTES + 1 : MAX_INNER_ARCHIVE_BYTES, &size);
        if (!bytes) {
            note_damage(in, path, archive);
        } else if (task) {
            offer(in, task, path, bytes, size);
        } else {
            struct archive *const inner = new_reader();
            search_archive(in, inner, archive_read_open_memory(inner, bytes, size), path, false);
        }
        free(bytes);
    }
    if (status != ARCHIVE_EOF)
        note_damage(in, name, archive);
    archive_read_free(archive);
}

static void search_file(const search *in, const char *file, const char *name, bool given) {
    const exercise *const task = exercise_for(in->all, name);
    if (!task && !given && !is_archive(name))
        return;
    struct stat about; // A link could lead to the solution, or to another student's work.
    if ((given ? stat(file, &about) : lstat(file, &about)) != 0 || !S_ISREG(about.st_mode)) {
        add(&in->result->notes, format("%s is not a plain file, and was left out", name));
    } else if (task) {
        size_t size;
        const char *const bytes = read_bytes(file, MAX_ANSWER_BYTES + 1, &size);
        if (bytes)
            offer(in, task, name, bytes, size);
        else
            add(&in->result->notes, format("cannot read %s", name));
    } else {
        struct archive *const archive = new_reader();
        search_archive(in, archive, archive_read_open_filename(archive, file, 1 << 16), name, true);
    }
}

submission read_submission(const char *path, course all) {
    submission result = {path, allocate(all.count * sizeof *result.answers), {0}};
    const search in = {&result, all};
    const list files = files_under(path);
    for (size_t i = 0; i < files.count; i++)
        search_file(&in, join(path, files.items[i]), files.items[i], false);
    if (!is_folder(path))
        search_file(&in, path, base_name(path), true);

    bool any = false;
    for (size_t i = 0; i < all.count; i++) {
        const found_answer *const found = &result.answers[i];
        any |= found->text != NULL;
        if (found->rival)
            add(&result.notes, format("graded %s, not %s", found->path, found->rival));
    }
    if (!any)
        add(&result.notes, "no answers found");
    return result;
}
