#include "choice.h"

#include "llama.h"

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

// `marks` may be null, to ask only whether there is a match.
static bool mark_by_search(bool *marks, const model *contents, const char *pattern) {
    // This is a tensor's name even in a GGUF that lacks it, and no part of every
    // attn_output.weight.
    const bool is_name = contents->container == CONTAINER_GGUF && !strcmp(pattern, LLAMA_OUTPUT);
    const bool is_part = pattern[0] && !is_name && !strpbrk(pattern, "*?[");
    bool found = false;
    for (size_t i = 0; i < contents->count; i++) {
        const char *name = contents->tensors[i].name;
        if (is_part ? strstr(name, pattern) == NULL : fnmatch(pattern, name, 0) != 0)
            continue;
        found = true;
        if (marks)
            marks[i] = true;
    }
    return found;
}

// A pattern that finds `pattern` anywhere in a name.
static phrase unanchored(const char *pattern) {
    phrase result = {""};
    append(&result, "%s%s", pattern[0] == '*' ? "" : "*", pattern);
    if (!ends_with(result.text, "*"))
        append(&result, "*");
    return result;
}

// A simple regular expression as wildcards, in lower case.
static phrase from_regex(const char *regex) {
    phrase result = {""};
    for (const char *c = strncmp(regex, "re:", 3) == 0 ? regex + 3 : regex; *c; c++)
        if (!strchr("^$\\", *c) && !(c[0] == '.' && c[1] == '*'))
            append(&result, "%c", tolower((unsigned char)*c));
    return result;
}

// What may have been meant by a pattern that matches nothing, or "".
static phrase likelier(const model *contents, const char *pattern) {
    // Hugging Face's names and llama.cpp's. A model with no output matrix uses its embedding.
    static const char *const SAME[][2] = {
        {"embed", "token_embd"},      {"token_embd", "embed"},   {"lm_head", LLAMA_OUTPUT},
        {LLAMA_OUTPUT, "token_embd"}, {"lm_head", "token_embd"}, {LLAMA_OUTPUT, "lm_head"},
    };
    const bool is_output = strcmp(pattern, LLAMA_OUTPUT) == 0;
    const phrase looser[] = {unanchored(pattern), unanchored(from_regex(pattern).text)};
    for (size_t i = 0; i < sizeof looser / sizeof *looser && !is_output; i++)
        if (strlen(looser[i].text) > 1 && mark_by_search(NULL, contents, looser[i].text))
            return looser[i];
    for (size_t i = 0; i < sizeof SAME / sizeof *SAME; i++)
        if (strstr(pattern, SAME[i][0]) && mark_by_search(NULL, contents, SAME[i][1]) &&
            !strpbrk(pattern, ",|"))
            return printable(SAME[i][1]);
    return (phrase){""};
}

bool mark_matching(bool *marks, misses *missed, const input *file, word_list patterns) {
    const model *contents = &file->model;
    int searches = 0;
    for (int i = 0; i < patterns.count; i++)
        searches += !mark_by_typed_name(marks, contents, patterns.words[i]);
    if (searches > MAX_SEARCHES)
        return FAIL("%d of the --keep patterns are not whole names in %s, and the limit is %d",
                    searches, printable(file->path).text, MAX_SEARCHES);
    for (int i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.words[i];
        if (mark_by_typed_name(marks, contents, pattern) ||
            mark_by_search(marks, contents, trimmed(pattern).text))
            continue;
        const bool is_first = !missed->patterns.text[0];
        if (is_first)
            missed->guess = likelier(contents, trimmed(pattern).text);
        append(&missed->patterns, "%s'%s'", is_first ? "" : " or ", printable(pattern).text);
    }
    return true;
}
