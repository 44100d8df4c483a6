#include "choice.h"

#include <ctype.h>
#include <fnmatch.h>

// A name is looked up, but any other pattern is tried on every tensor.
enum { MAX_SEARCHES = 1000 };

static bool fail_to_find(const input *file, const char *name) {
    for (size_t i = 0; i < file->model.count; i++) {
        const char *similar = file->model.tensors[i].name;
        if (strcasestr(similar, name))
            return FAIL("%s has no tensor '%s'; did you mean '%s'?", printable(file->path).text,
                        printable(name).text, printable(similar).text);
    }
    return FAIL("%s has no tensor '%s'; 'bitlane inspect' lists the names",
                printable(file->path).text, printable(name).text);
}

static bool mark_by_name(bool *marks, const model *contents, const char *name) {
    const tensor *found = model_find(contents, name);
    if (found)
        marks[found - contents->tensors] = true;
    return found;
}

// A pattern that is pasted, or read from a file made on Windows, may have spaces round it.
static phrase trimmed(const char *pattern) {
    while (isspace((unsigned char)*pattern))
        pattern++;
    int length = (int)strlen(pattern);
    while (length > 0 && isspace((unsigned char)pattern[length - 1]))
        length--;
    phrase result = {""};
    append(&result, "%.*s", length, pattern);
    return result;
}

static bool mark_by_typed_name(bool *marks, const model *contents, const char *typed) {
    return mark_by_name(marks, contents, typed) ||
           mark_by_name(marks, contents, trimmed(typed).text);
}

bool mark_named(bool *marks, const input *file, word_list names) {
    for (size_t i = 0; i < file->model.count; i++)
        marks[i] = names.count == 0;
    for (int i = 0; i < names.count; i++)
        if (!mark_by_typed_name(marks, &file->model, names.words[i]))
            return fail_to_find(file, names.words[i]);
    return true;
}

static bool mark_by_search(bool *marks, const model *contents, const char *pattern) {
    const bool is_part = pattern[0] && !strpbrk(pattern, "*?[");
    bool found = false;
    for (size_t i = 0; i < contents->count; i++) {
        const char *name = contents->tensors[i].name;
        if (is_part ? strstr(name, pattern) != NULL : fnmatch(pattern, name, 0) == 0)
            marks[i] = found = true;
    }
    return found;
}

bool mark_matching(bool *marks, phrase *unmatched, const input *file, word_list patterns) {
    const model *contents = &file->model;
    int searches = 0;
    for (int i = 0; i < patterns.count; i++)
        searches += !mark_by_typed_name(marks, contents, patterns.words[i]);
    if (searches > MAX_SEARCHES)
        return FAIL("%d of the --keep patterns are not whole names in %s, and the limit is %d",
                    searches, printable(file->path).text, MAX_SEARCHES);
    for (int i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.words[i];
        if (!mark_by_typed_name(marks, contents, pattern) &&
            !mark_by_search(marks, contents, trimmed(pattern).text))
            append(unmatched, "%s'%s'", unmatched->text[0] ? " or " : "", printable(pattern).text);
    }
    return true;
}
