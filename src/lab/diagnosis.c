#include "diagnosis.h"

#include "config.h"
#include "files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *fingerprint_path(const exercise *task, size_t mistake_index) {
    return format("%s/mistake-%zu", cache_folder(task), mistake_index);
}

void remember_fingerprint(const exercise *task, size_t mistake_index, uint64_t fingerprint) {
    write_file(fingerprint_path(task, mistake_index), format("%" PRIx64 "\n", fingerprint));
}

uint64_t fingerprint_of(const exercise *task, size_t mistake_index) {
    const mistake *const wrong = &task->mistakes[mistake_index];
    if (!task->solution)
        return wrong->fingerprint;
    const char *const remembered = read_file(fingerprint_path(task, mistake_index));
    if (remembered)
        return strtoull(remembered, NULL, 16);
    const uint64_t fingerprint =
        judge(&(attempt){.task = task, .answer = wrong_answer(task, wrong)}, false).fingerprint;
    remember_fingerprint(task, mistake_index, fingerprint);
    return fingerprint;
}

static bool learn_one(FILE *out, size_t i, const void *task) {
    (void)out;
    return fingerprint_of(task, i) != 0;
}

void learn_mistakes(const exercise *task, int jobs) {
    exercise copy = *task;
    in_parallel(task->mistake_count, jobs, learn_one, NULL, &copy);
}

const mistake *diagnose(const exercise *task, const verdict *failure) {
    for (size_t i = 0; i < task->mistake_count && failure->built && !failure->passed; i++)
        if (fingerprint_of(task, i) == failure->fingerprint)
            return &task->mistakes[i];
    return NULL;
}

char *diagnosis_text(const exercise *task, const mistake *known, const char *book) {
    return format("This looks like a known mistake.\n%s\nRead %s\n", known->diagnosis,
                  section_link(task, known->section, book));
}

const char *book_folder(void) {
    const char *const folder =
        is_folder(LAB_SOURCE_DIR "/book") ? LAB_SOURCE_DIR "/book" : LAB_BUILD_DIR "/html";
    return format("file://%s",
                  replace(replace(replace(folder, "%", "%25"), " ", "%20"), "#", "%23"));
}

// The folder of the chapter that a section is in, such as "01-subbyte".
static const char *chapter_folder(const exercise *task, const char *section) {
    const char *const dash = strchr(section, '-');
    const list folders = names_in(LAB_SOURCE_DIR "/chapters");
    for (size_t i = 0; i < folders.count; i++)
        if (dash ? ends_with(folders.items[i], format("-%s", slice(section, dash)))
                 : starts_with(folders.items[i], format("%02d-", task->chapter)))
            return folders.items[i];
    return "00-primer";
}

static const char *anchor_of(const char *folder, const char *section) {
    return strchr(section, '-') ? section : format("%s-%s", folder + strlen("NN-"), section);
}

bool section_exists(const exercise *task, const char *section) {
    const char *const folder = chapter_folder(task, section);
    const char *const page = read_file(format("%s/chapters/%s/page.md", LAB_SOURCE_DIR, folder));
    return page && strstr(page, format("{#%s}", anchor_of(folder, section)));
}

char *section_link(const exercise *task, const char *section, const char *book) {
    const char *const folder = chapter_folder(task, section);
    return format("%s/chapter-%s.html#%s", book, folder + strlen("NN-"),
                  anchor_of(folder, section));
}
