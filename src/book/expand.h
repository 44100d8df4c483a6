/* Expands the book's own commands (@figure, @speed and the rest) into what Doxygen understands.
 * docs/writing.md describes them. */
#ifndef BITLANE_EXPAND_H
#define BITLANE_EXPAND_H

#include <course/exercise.h>
#include <draw/draw.h>
#include <glib.h>

typedef struct page {
    const char *path; // of its Markdown source
    char *folder;     // such as "01-subbyte" or "atlas", or empty if the page is not in chapters/
    char *name;       // such as "subbyte"
    char *id;         // such as "chapter-subbyte"
    char *title;
    bool is_manual;  // plain Markdown from docs/, which GitHub also shows
    bool is_outline; // left out of a preview: only its headings are kept, so that links resolve
} page;

typedef struct book {
    const char *source; // the root of the source tree
    const char *made;   // where the chapters' programs left their output and figures
    const char *pages_out, *html_out;
    page *pages;
    int page_count;
    const page *page; // the page in hand,
    int line;         // the line in hand,
    FILE *out;        // and its expansion
} book;

/* files.c: each takes a printf-style path, and all but is_file() fail where they cannot work. */

/* Says what is wrong at the line in hand, and ends the program. */
_Noreturn void fail(const book *b, const char *problem, ...) G_GNUC_PRINTF(2, 3);
bool is_file(const char *path, ...) G_GNUC_PRINTF(1, 2);
char *read_text(const book *b, const char *path, ...) G_GNUC_PRINTF(2, 3);
/* Without their endings. */
GStrv read_lines(const book *b, const char *path, ...) G_GNUC_PRINTF(2, 3);
FILE *start_file(const book *b, const char *path, ...) G_GNUC_PRINTF(2, 3);
void finish_file(const book *b, FILE *file);

/* The groups of the first match of `pattern`, from 1 on, or null if there is none. */
GStrv match(const char *pattern, const char *text);

/* "[FOLDER/]NAME [REST]". A name with no folder belongs to the chapter in hand. */
typedef struct reference {
    GStrv parts;
    const char *folder, *name, *rest;
} reference;
reference read_reference(const book *b, const char *arguments);
void reference_clear(reference *to);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reference, reference_clear)

/* Each command writes its expansion to b->out. */

/* made.c: what the chapters' programs made, and listings */
void expand_output(book *b, const char *arguments);
void expand_snippet(book *b, const char *arguments);
void expand_ptx(book *b, const char *arguments);
void expand_question(book *b, const char *arguments);
void expand_explorer(book *b);
/* speed.c: the recorded results */
void expand_speed(book *b, const char *arguments);
void expand_measured(book *b, const char *arguments);
void expand_speedup(book *b, const char *arguments);
/* Each of these has a file of its own. */
void expand_figure(book *b, const char *arguments);
void expand_stepper(book *b, const char *arguments);
void expand_recipes(book *b);
void expand_glossary(book *b);
void expand_exercises(book *b);
void expand_formats(book *b);

/* exercise_page.c */

/* Such as "exercise-11-nibbles". */
char *exercise_page_id(const exercise *task);
/* Of the exercise at `index` in one chapter's `lab`. The book may lack that `chapter`. */
void write_exercise_page(const book *b, const GPtrArray *lab, guint index, const page *chapter);
/* Writes text as HTML, on one line, with nothing in it that Doxygen could take for a command. */
void put_literally(FILE *out, const char *text);

/* sections.c: the chapter that has the section with this id, or null */
const page *chapter_with(const book *b, const char *section);

/* manual.c */
void expand_manual(book *b, GStrv lines);

#endif
