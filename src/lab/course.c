#include "course.h"

#include "config.h"
#include "files.h"
#include "tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *exercises_folder(void) {
    const char *const chosen = getenv("BITLANE_EXERCISES");
    return chosen && *chosen ? chosen : LAB_SOURCE_DIR "/exercises";
}

const char *extension(const exercise *task) {
    return strrchr(task->answer_name, '.');
}

const char *short_name(const exercise *task) {
    return task->name + strlen("NN-");
}

static char *fill_parameters(const exercise *task, char *text) {
    if (!task->variants.count)
        return text;
    const list settings = split(task->variants.items[task->variant], " \n");
    // Longest first, since one name may start another.
    for (size_t length = strlen(task->variants.items[task->variant]); length > 0; length--)
        for (size_t i = 0; i < settings.count; i++) {
            const char *const setting = settings.items[i];
            if (strcspn(setting, "=") == length && setting[length])
                text =
                    replace(text, format("PARAM_%.*s", (int)length, setting), setting + length + 1);
        }
    return text;
}

char *exercise_file(const exercise *task, const char *name) {
    char *text = read_file(join(task->folder, name));
    if (!text)
        return NULL;
    text = plain_lines(text);
    const char *const include = "#include \"given.h\"\n";
    if (strstr(text, include))
        text = replace(text, include, plain_lines(must_read(join(task->folder, "given.h"))));
    text = fill_parameters(task, text);
    if (strstr(text, "PARAM_"))
        die("%s/%s uses a parameter that its `vary:` lines do not set", task->folder, name);
    return text;
}

// Joins each indented line to the one before it, and drops comments and blank lines.
static list manifest_entries(const char *text) {
    list entries = {0};
    const list lines = lines_of(text);
    for (size_t i = 0; i < lines.count; i++) {
        const char *const line = lines.items[i];
        if (line[0] == '#' || !*trim(line))
            continue;
        if (line[0] == ' ' && entries.count) {
            const char **const last = &entries.items[entries.count - 1];
            *last = format("%s\n%s", *last, line + (line[1] == ' ' ? 2 : 1));
        } else {
            add(&entries, line);
        }
    }
    return entries;
}

// A run of - lines and the + lines after it make one edit.
static void read_edit(mistake *wrong, const char *line, char previous) {
    if (line[0] == '-' && previous != '-') {
        add(&wrong->old, "");
        add(&wrong->replacement, "");
    }
    if (!wrong->old.count)
        die("the + line \"%s\" needs a - line before it", line);
    const char **const text =
        &(line[0] == '-' ? wrong->old : wrong->replacement).items[wrong->old.count - 1];
    *text = format("%s%s\n", *text, trim(line + 1));
}

static bool read_mistake_entry(mistake *wrong, const char *key, const char *value) {
    if (same(key, "see"))
        wrong->section = value;
    else if (same(key, "shows"))
        add(&wrong->shows, value);
    else if (same(key, "fingerprint"))
        wrong->fingerprint = strtoull(value, NULL, 16);
    else
        return false;
    return true;
}

static bool read_entry(exercise *task, const char *key, const char *value) {
    const struct {
        const char *key;
        const char **text;
        int *number;
        list *words;
    } fields[] = {
        {"title", .text = &task->title},       {"kind", .text = &task->kind},
        {"read", .text = &task->section},      {"header", .text = &task->header},
        {"minutes", .number = &task->minutes}, {"operators", .number = &task->operators},
        {"forbid", .words = &task->forbidden}, {"write", .words = &task->functions},
        {"with", .words = &task->with},        {"sources", .words = &task->sources},
        {"flags", .words = &task->flags},
    };
    for (size_t i = 0; i < COUNT(fields); i++) {
        if (!same(key, fields[i].key))
            continue;
        if (fields[i].text)
            *fields[i].text = value;
        if (fields[i].number)
            *fields[i].number = (int)strtol(value, NULL, 10);
        if (fields[i].words)
            add_all(fields[i].words, split(value, " \n").items);
        return !fields[i].number || *fields[i].number > 0;
    }
    if (same(key, "hint")) {
        add(&task->hints, value);
        return true;
    }
    if (same(key, "mistake")) {
        task->mistakes = grow(task->mistakes, task->mistake_count, sizeof *task->mistakes);
        task->mistakes[task->mistake_count++] = (mistake){value, .section = task->section};
        return true;
    }
    return same(key, "vary") ||
           (task->mistake_count &&
            read_mistake_entry(&task->mistakes[task->mistake_count - 1], key, value));
}

static void read_manifest(exercise *task) {
    const list entries = manifest_entries(task->manifest);
    for (size_t i = 0; i < entries.count; i++) {
        const char *const entry = entries.items[i];
        const char *const colon = strchr(entry, ':');
        if ((entry[0] == '-' || entry[0] == '+') && task->mistake_count)
            read_edit(&task->mistakes[task->mistake_count - 1], entry, entries.items[i - 1][0]);
        else if (!colon || !read_entry(task, slice(entry, colon), trim(colon + 1)))
            die("%s/exercise.txt: cannot understand \"%s\"", task->folder, entry);
    }
    if (!task->title || !task->kind || !task->minutes || !task->section)
        die("%s/exercise.txt needs title, kind, minutes and read", task->folder);
}

static list read_variants(const char *folder) {
    list variants = {0};
    const list entries = manifest_entries(plain_lines(must_read(join(folder, "exercise.txt"))));
    for (size_t i = 0; i < entries.count; i++)
        if (starts_with(entries.items[i], "vary:"))
            add(&variants, trim(entries.items[i] + strlen("vary:")));
    return variants;
}

char *library_header(const char *name) {
    return plain_lines(must_read(join(LAB_SOURCE_DIR "/src/bitlane", name)));
}

// A lab's starter and solution are the library's header, under the comment in the folder's file.
static void append_header(exercise *task) {
    writer *const unfenced = start_writing();
    const list lines = lines_of(library_header(task->header));
    for (size_t i = 0; i < lines.count; i++)
        if (!starts_with(trim(lines.items[i]), "//! ["))
            fprintf(unfenced->out, "%s\n", lines.items[i]);
    const char *header = finish_writing(unfenced);
    if (task->solution)
        task->solution = format("%s\n%s", task->solution, header);
    for (size_t i = 0; i < task->functions.count; i++)
        if (!(header = blank_function(header, task->functions.items[i])))
            die("%s: %s does not define %s", task->name, task->header, task->functions.items[i]);
    task->starter = format("%s\n%s", task->starter, header);
}

exercise load_exercise(const char *name, size_t variant) {
    exercise task = {.name = name, .folder = join(exercises_folder(), name), .variant = variant};
    if (!isdigit((unsigned char)name[0]) || !isdigit((unsigned char)name[1]) || name[2] != '-')
        die("%s: an exercise's folder is named like 11-nibbles: chapter, place, name", task.folder);
    task.chapter = name[0] - '0';
    task.place = name[1] - '0';
    task.variants = read_variants(task.folder);
    task.manifest = exercise_file(&task, "exercise.txt");
    read_manifest(&task);

    const char *const ending = task.header                               ? ".h"
                               : exists(join(task.folder, "starter.cu")) ? ".cu"
                                                                         : ".c";
    task.answer_name = format("%s%s", name, ending);
    task.starter = exercise_file(&task, format("starter%s", ending));
    task.solution = exercise_file(&task, format("solution%s", ending));
    task.check = exercise_file(&task, "check.c");
    if (!task.starter || (!task.check && !task.sources.count))
        die("%s needs starter%s and check.c", task.folder, ending);
    if (task.header)
        append_header(&task);
    // The kit has models of the answers, and the others would hide work from the simulator.
    // Under clang, memcpy expands to bl_sim_memcpy.
    add_all(&task.forbidden, split("lab_* bl_sim_[!m]* no_sanitize* __no_sanitize*", " ").items);
    return task;
}

// Never the first variant, whose solution is public. Consecutive numbers give different ones.
static size_t variant_for(const char *seed, const char *name) {
    const size_t count = read_variants(join(exercises_folder(), name)).count;
    if (!seed || count < 2)
        return 0;
    char *end;
    const uint64_t number = strtoull(seed, &end, 10);
    const uint64_t turn = *end ? hash_text(0, seed) : number;
    return 1 + (turn % (count - 1) + hash_text(0, name) % (count - 1)) % (count - 1);
}

course load_course(const char *seed) {
    const list names = names_in(exercises_folder());
    course all = {allocate(names.count * sizeof *all.items), 0};
    for (size_t i = 0; i < names.count; i++)
        if (exists(format("%s/%s/exercise.txt", exercises_folder(), names.items[i])))
            all.items[all.count++] =
                load_exercise(names.items[i], variant_for(seed, names.items[i]));
    if (!all.count)
        die("there are no exercises in %s", exercises_folder());
    return all;
}

const exercise *find_exercise(course all, const char *name) {
    const list parts = split(name, "/");
    const char *const last = parts.count ? parts.items[parts.count - 1] : name;
    for (const exercise *task = all.items; task < all.items + all.count; task++)
        if (same(last, task->name) || same(last, task->answer_name) ||
            same(last, short_name(task)) || same(last, format("%.2s", task->name)) ||
            same(last, format("%d.%d", task->chapter, task->place)))
            return task;
    die("there is no exercise \"%s\"; ./lab list shows them all", name);
}

const exercise *find_lab(course all, const char *header) {
    for (const exercise *task = all.items; task < all.items + all.count; task++)
        if (task->header && same(task->header, header))
            return task;
    return NULL;
}

course choose_chapters(course all, const char *chapters) {
    if (!chapters)
        return all;
    bool chosen[10] = {false};
    const list ranges = split(chapters, ", ");
    for (size_t i = 0; i < ranges.count; i++) {
        const char *const range = ranges.items[i];
        const int first = range[0] - '0';
        const int last = strlen(range) == 3 && range[1] == '-' ? range[2] - '0'
                         : range[1]                            ? -1
                                                               : first;
        if (first < 0 || last < first || last > 9)
            die("--chapters takes chapters and ranges, as in 1-3,6, not \"%s\"", chapters);
        for (int chapter = first; chapter <= last; chapter++)
            chosen[chapter] = true;
    }
    course some = {allocate(all.count * sizeof *all.items), 0};
    for (size_t i = 0; i < all.count; i++)
        if (chosen[all.items[i].chapter])
            some.items[some.count++] = all.items[i];
    if (!some.count)
        die("there are no exercises in chapters \"%s\"", chapters);
    return some;
}

char *wrong_answer(const exercise *task, const mistake *wrong) {
    char *text = format("%s", task->solution);
    for (size_t i = 0; i < wrong->old.count; i++)
        if (!(text = edit_once(text, wrong->old.items[i], wrong->replacement.items[i])))
            die("%s: this must occur exactly once in the solution:\n%s", task->name,
                wrong->old.items[i]);
    return text;
}
