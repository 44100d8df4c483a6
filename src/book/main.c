/* Usage: bitlane-expand SOURCE MADE PAGES_OUT HTML_OUT ONLY PAGE...
 * ONLY is "all", or the one chapter folder to expand for a preview. Pages come in reading order. */
#include "expand.h"

#include <stdlib.h>

typedef struct command {
    const char *name;
    void (*expand)(book *b, const char *arguments);
} command;

/* These take a whole line, and the rest of it is their arguments. */
static const command line_commands[] = {
    {"@figure", expand_figure}, {"@output", expand_output},     {"@snippet", expand_snippet},
    {"@ptx", expand_ptx},       {"@question", expand_question}, {"@stepper", expand_stepper},
    {"@speed", expand_speed}};

/* These stand alone on a line. */
static const struct {
    const char *name;
    void (*expand)(book *b);
} bare_commands[] = {{"@exercises", expand_exercises},
                     {"@explorer", expand_explorer},
                     {"@formats", expand_formats},
                     {"@glossary", expand_glossary},
                     {"@recipes", expand_recipes}};

/* Expands the commands that stand inside a sentence, and end at a closing brace. */
static void expand_sentence(book *b, const char *text) {
    g_auto(GStrv) parts = match("^(.*?)@(measured|speedup)\\{([^}]*)(\\}?)(.*)", text);
    if (!parts) {
        fputs(text, b->out);
        return;
    }
    if (!*parts[4])
        fail(b, "@%s{ needs its } on the same line", parts[2]);
    fputs(parts[1], b->out);
    (g_str_equal(parts[2], "measured") ? expand_measured : expand_speedup)(b, parts[3]);
    expand_sentence(b, parts[5]);
}

static void expand_line(book *b, const char *line) {
    g_auto(GStrv) words = match("^(@\\w+)(?: +|$)(.*)", line);
    for (size_t i = 0; words && i < G_N_ELEMENTS(line_commands); i++)
        if (g_str_equal(words[1], line_commands[i].name)) {
            line_commands[i].expand(b, g_strchomp(words[2]));
            return;
        }
    for (size_t i = 0; i < G_N_ELEMENTS(bare_commands); i++)
        if (g_str_equal(line, bare_commands[i].name)) {
            bare_commands[i].expand(b);
            return;
        }
    if (g_regex_match_simple("^(```c|```ptx|@code)", line, 0, 0))
        fail(b, "a listing must come from a tested file: use @snippet or @ptx");
    expand_sentence(b, line);
}

/* A line in gives a line out, so Doxygen's warnings name the right line of the source. */
static void expand_text(book *b, GStrv lines) {
    static const char end_caption[] = "\\htmlonly[block]</figcaption></figure>\\endhtmlonly";
    bool in_caption = false;
    bool in_prose = false; // whether the line before was part of a plain paragraph
    for (char *line; (line = lines[b->line - 1]); b->line++) {
        if (in_caption && !*g_strchomp(line)) {
            fputs(end_caption, b->out);
            in_caption = false;
        }
        g_auto(GStrv) numbered =
            match(b->line == 1 ? "^(# \\d+\\.) (.*)" : "^(\\d+\\.) (.*)", line);
        if (numbered && (b->line == 1 || (in_prose && !b->page->is_outline))) {
            // Doxygen would take "6. " for an item of a list, and number it 1. A hard space stops
            // it.
            fprintf(b->out, "%s\u00a0", numbered[1]);
            expand_sentence(b, numbered[2]);
        } else if (b->page->is_outline) {
            fputs(line[0] == '#' ? line : "", b->out);
        } else {
            in_caption |= g_str_has_prefix(line, "@figure ");
            expand_line(b, line);
        }
        in_prose = line[0] != ' ' && line[0] != '#' && *line && (in_prose || !numbered);
        fputc('\n', b->out);
    }
    fputs(in_caption ? end_caption : "", b->out);
}

static void link_to_neighbour(const book *b, ptrdiff_t index, const char *rel, const char *word) {
    if (index < 0 || index >= b->page_count)
        return;
    fprintf(b->out, "<a rel=\"%s\" href=\"%s.html\"><small>%s</small>", rel, b->pages[index].id,
            word);
    draw_escaped(b->out, b->pages[index].title);
    fputs("</a>", b->out);
}

static void expand_page(book *b) {
    b->line = 1;
    g_auto(GStrv) lines = read_lines(b, "%s", b->page->path);
    const ptrdiff_t index = b->page - b->pages;
    // Doxygen lists pages in the order of their files' names.
    b->out = start_file(b, "%s/%02td-%s.md", b->pages_out, index, b->page->id);
    if (b->page->is_manual)
        expand_manual(b, lines);
    else
        expand_text(b, lines);
    fputs("\n\\htmlonly[block]<nav class=\"turn\">", b->out);
    link_to_neighbour(b, index - 1, "prev", "Previous");
    link_to_neighbour(b, index + 1, "next", "Next");
    fputs("</nav>\\endhtmlonly\n", b->out);
    finish_file(b, b->out);
}

/* Learns a page's names from its path and from its first line, "# Title {#id}". */
static void identify(book *b, page *p) {
    b->page = p;
    b->line = 1;
    const char *place = p->path + strlen(b->source);
    g_auto(GStrv) chapter = match("^/chapters/((?:\\d+-)?([^/]+))/", place);
    g_auto(GStrv) manual = match("^/docs/(?!pages/)(.+)\\.md$", place);
    p->is_manual = manual != NULL;
    p->folder = g_strdup(chapter ? chapter[1] : "");
    p->name = g_strdelimit(g_strdup(chapter ? chapter[2] : manual ? manual[1] : ""), "/", '-');

    g_autofree char *text = read_text(b, "%s", p->path);
    g_auto(GStrv) first = match(manual ? "^# ([^{\r\n]+)" : "^# ([^{\r\n]+)\\{#([^}\n]+)", text);
    if (!first)
        fail(b, "the first line must be \"# Title%s\"", manual ? "" : " {#id}");
    p->title = g_strdup(g_strchomp(first[1]));
    if (manual)
        p->id = g_strconcat("manual-", p->name, NULL);
    else
        p->id = g_strdup(g_str_equal(first[2], "mainpage") ? "index" : first[2]);
}

static void forget(page *p) {
    g_free(p->folder);
    g_free(p->name);
    g_free(p->id);
    g_free(p->title);
}

static const char *const in_every_preview[] = {"glossary", "lookup", "search", NULL};

int main(int argc, char **argv) {
    enum { FIRST_PAGE = 6 };
    book b = {0};
    if (argc <= FIRST_PAGE)
        fail(&b, "usage: bitlane-expand SOURCE MADE PAGES_OUT HTML_OUT ONLY PAGE...");
    b = (book){.source = argv[1], .made = argv[2], .pages_out = argv[3], .html_out = argv[4]};
    const char *only = argv[5];
    b.page_count = argc - FIRST_PAGE;
    b.pages = g_new0(page, (size_t)b.page_count);

    for (int i = 0; i < b.page_count; i++) {
        page *p = &b.pages[i];
        p->path = argv[FIRST_PAGE + i];
        identify(&b, p);
        p->is_outline = strcmp(only, "all") != 0 && strcmp(only, p->folder) != 0 &&
                        !g_strv_contains(in_every_preview, p->id);
    }
    for (b.page = b.pages; b.page < b.pages + b.page_count; b.page++)
        expand_page(&b);
    for (page *p = b.pages; p < b.pages + b.page_count; p++)
        forget(p);
    g_free(b.pages);
    return EXIT_SUCCESS;
}
