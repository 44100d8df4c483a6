#include "rules.h"

#include "tokens.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// An answer stands alone: it may not pull in the solution, or hide its lines from own_lines().
static broken_rule check_directives(tokens source) {
    const list allowed =
        split("include define undef if ifdef ifndef elif else endif error warning pragma", " ");
    for (size_t i = 0; i + 1 < source.count; i++) {
        const token word = source.items[i + 1];
        if (!source.items[i].starts_directive || !word.in_directive)
            continue;
        if (!contains(allowed, word.text))
            return (broken_rule){
                format("Line %d: an answer may not use #%s.", word.line, word.text), "directive"};
        if (!same(word.text, "include"))
            continue;
        const char *const rest = word.at + strlen(word.text);
        const char *const file = trim(slice(rest, rest + strcspn(rest, ">\n")));
        if (!strchr("<\"", file[0]) || !file[0] || file[1] == '/' || strstr(file, ".."))
            return (broken_rule){format("Line %d: an answer may include only standard and bitlane "
                                        "headers, as in #include <stdint.h>.",
                                        word.line),
                                 "include"};
    }
    return (broken_rule){0};
}

static bool forbids(const char *pattern, const char *word) {
    if (!is_name(pattern)) { // x += 1 uses +, but x <= 1 does not use <
        const bool assigns = strlen(word) == 3 || !strchr("<>=!", word[0]);
        return same(word, pattern) ||
               (assigns && starts_with(word, pattern) && same(word + strlen(pattern), "="));
    }
    const char *const builtin = "__builtin_";
    return fnmatch(pattern, word, 0) == 0 ||
           (starts_with(word, builtin) && fnmatch(pattern, word + strlen(builtin), 0) == 0);
}

static bool is_operator(const char *text) {
    return strchr("+-*/%&|^~!<>?", text[0]) ? !same(text, "->") : same(text, "==");
}

// Names count everywhere but in #include, and operators only between braces.
static broken_rule check_tokens(const exercise *task, tokens source, int *operators) {
    int depth = 0;
    bool in_include = false;
    for (size_t i = 0; i < source.count; i++) {
        const token next = source.items[i];
        if (next.starts_directive || !next.in_directive)
            in_include = next.starts_directive && i + 1 < source.count &&
                         same(source.items[i + 1].text, "include");
        depth += same(next.text, "{") - same(next.text, "}");
        if (in_include || (!is_name(next.text) && (depth == 0 || next.in_directive)))
            continue;
        *operators += is_operator(next.text);
        for (size_t k = 0; k < task->forbidden.count; k++)
            if (forbids(task->forbidden.items[k], next.text))
                return (broken_rule){
                    format("Line %d: `%s` is forbidden in this exercise.", next.line, next.text),
                    task->forbidden.items[k]};
    }
    return (broken_rule){0};
}

broken_rule check_rules(const exercise *task, const char *source) {
    const tokens all = tokenize(source);
    broken_rule broken = check_directives(all);
    int operators = 0;
    if (!broken.message && !task->header)
        broken = check_tokens(task, all, &operators);
    // In a chapter lab, the rest of the header is ours.
    for (size_t i = 0; i < task->functions.count && !broken.message; i++)
        broken = check_tokens(task, find_body(all, task->functions.items[i], 0), &operators);
    if (!broken.message && task->operators && operators > task->operators)
        broken = (broken_rule){
            format("Over budget: %d operators, and %d are allowed.", operators, task->operators),
            "operators"};
    return broken;
}

char *own_lines(const char *preprocessed, const char *name) {
    writer *const own = start_writing();
    const list lines = lines_of(preprocessed);
    const char *const quoted = format("\"%s\"", name);
    bool inside = false;
    long line = 1;
    long written = 1;
    for (size_t i = 0; i < lines.count; i++) {
        if (starts_with(lines.items[i], "# ")) { // a marker: # LINE "FILE"
            line = strtol(lines.items[i] + 2, NULL, 10);
            inside = strstr(lines.items[i], quoted) != NULL;
            continue;
        }
        for (; inside && written < line; written++)
            fputc('\n', own->out);
        if (inside && lines.items[i][0] != '#')
            fprintf(own->out, "%s ", lines.items[i]);
        line++;
    }
    return finish_writing(own);
}
