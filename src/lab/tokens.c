#include "tokens.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool is_name(const char *text) {
    return is_word_character(*text) && !isdigit((unsigned char)*text);
}

// The end of the comment, space or line splice at `at`, or `at` itself.
static const char *skip_blank(const char *at) {
    if (starts_with(at, "//"))
        return at + strcspn(at, "\n");
    if (starts_with(at, "/*")) {
        const char *const end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (starts_with(at, "\\\n"))
        return at + 2;
    return isspace((unsigned char)*at) ? at + 1 : at;
}

static const char *skip_quoted(const char *at) {
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at == quote ? at + 1 : at;
}

static const char *skip_token(const char *at) {
    static const char *const long_operators[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
        "--",  "->",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    if (is_word_character(*at)) {
        const bool number = !is_name(at);
        while (is_word_character(*at) || (number && *at == '.') ||
               (number && (*at == '-' || *at == '+') && strchr("eEpP", at[-1])))
            at++;
        return at;
    }
    for (size_t i = 0; i < COUNT(long_operators); i++)
        if (starts_with(at, long_operators[i]))
            return at + strlen(long_operators[i]);
    return at + 1;
}

tokens tokenize(const char *source) {
    tokens all = {0};
    int line = 1;
    bool in_directive = false;
    for (const char *at = source; *at;) {
        const char *end = skip_blank(at);
        if (end == at) {
            end = skip_token(at);
            const bool starts_directive = *at == '#' && !in_directive;
            in_directive |= starts_directive;
            all.items = grow(all.items, all.count, sizeof *all.items);
            all.items[all.count++] =
                (token){slice(at, end), at, line, in_directive, starts_directive};
        }
        in_directive &= *at != '\n';
        for (; at < end; at++)
            line += *at == '\n';
    }
    return all;
}

// The index after the bracket that closes the one at `i`.
static size_t skip_brackets(tokens source, size_t i, const char *open, const char *close) {
    int depth = 0;
    do {
        depth += same(source.items[i].text, open) - same(source.items[i].text, close);
        i++;
    } while (depth > 0 && i < source.count);
    return i;
}

tokens find_body(tokens source, const char *function, size_t from) {
    for (size_t i = from; i + 1 < source.count; i++) {
        if (!same(source.items[i].text, function) || !same(source.items[i + 1].text, "("))
            continue;
        const size_t open = skip_brackets(source, i + 1, "(", ")");
        if (open < source.count && same(source.items[open].text, "{"))
            return (tokens){&source.items[open], skip_brackets(source, open, "{", "}") - open};
    }
    return (tokens){0};
}

// A statement that lets the function with this body compile, as C and as C++.
static const char *placeholder(const token *body, const char *function) {
    const token *name = body;
    while (!same(name->text, function))
        name--;
    const char *const type = name[-1].text;
    if (same(type, "void"))
        return "";
    if (starts_with(type, "bl_") || same(type, "T"))
        return format("    %s result = {0};\n    return result;\n", type);
    return same(type, "*") ? "    return NULL;\n" : "    return 0;\n";
}

char *blank_function(const char *source, const char *function) {
    const tokens all = tokenize(source);
    tokens body = find_body(all, function, 0);
    if (!body.count)
        return NULL;
    writer *const result = start_writing();
    for (; body.count; body = find_body(all, function, (size_t)(body.items - all.items))) {
        fprintf(result->out, "%s{\n    // TODO\n%s}", slice(source, body.items[0].at),
                placeholder(body.items, function));
        source = body.items[body.count - 1].at + 1;
    }
    fputs(source, result->out);
    return finish_writing(result);
}

char *edit_once(const char *source, const char *old, const char *replacement) {
    const tokens all = tokenize(source);
    const tokens wanted = tokenize(old);
    char *edited = NULL;
    for (size_t i = 0; wanted.count && i + wanted.count <= all.count; i++) {
        size_t matched = 0;
        while (matched < wanted.count &&
               same(all.items[i + matched].text, wanted.items[matched].text))
            matched++;
        if (matched < wanted.count)
            continue;
        if (edited)
            return NULL;
        const token last = all.items[i + matched - 1];
        edited = format("%s%s%s", slice(source, all.items[i].at), replacement,
                        last.at + strlen(last.text));
    }
    return edited;
}
