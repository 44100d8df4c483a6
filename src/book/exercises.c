/* The exercises' tables and lists, from the same folders as the runner reads. In the sidebar they
 * are one entry, which unfolds into labs, and a lab into its exercises. */
#include "expand.h"

#include <course/course.h>
#include <stdlib.h>

static GPtrArray *read_course(const book *b) {
    const char *const chosen = g_getenv("BITLANE_EXERCISES");
    g_autofree char *own = g_build_filename(b->source, "exercises", NULL);
    g_autoptr(GError) error = NULL;
    GPtrArray *const course = course_read(chosen && *chosen ? chosen : own, &error);
    if (!course)
        fail(b, "%s", error->message);
    return course;
}

/* One chapter's exercises. They still belong to `course`. */
static GPtrArray *lab_of(const GPtrArray *course, int chapter) {
    GPtrArray *const lab = g_ptr_array_new();
    for (guint i = 0; i < course->len; i++)
        if (((const exercise *)course->pdata[i])->chapter == chapter)
            g_ptr_array_add(lab, course->pdata[i]);
    return lab;
}

static int number_of(const page *p) {
    return g_ascii_isdigit(*p->folder) ? (int)strtol(p->folder, NULL, 10) : -1;
}

/* The first page of a chapter, or null. The primer has two. */
static const page *chapter_numbered(const book *b, int number) {
    for (const page *p = b->pages; p < b->pages + b->page_count; p++)
        if (number_of(p) == number)
            return p;
    return NULL;
}

static void put_table(FILE *out, const GPtrArray *lab) {
    fputs("\\htmlonly[block]<table class=\"exercises\"><tr><th>exercise</th><th>task</th>"
          "<th>kind</th><th>minutes</th></tr>",
          out);
    for (guint i = 0; i < lab->len; i++) {
        const exercise *const task = lab->pdata[i];
        g_autofree char *id = exercise_page_id(task);
        fputs("<tr><td><code>", out);
        put_literally(out, task->name);
        fprintf(out, "</code></td><td><a href=\"%s.html\">", id);
        put_literally(out, task->title);
        fprintf(out, "</a></td><td>%s</td><td>%d</td></tr>", task->kind, task->minutes);
    }
    fputs("</table><p>Each has a page with its task, starter and hints. Start one with "
          "<code>./lab check NAME</code>, which says which file to edit.</p>\\endhtmlonly",
          out);
}

static void write_lab(const book *b, const GPtrArray *lab, int number) {
    FILE *const out = start_file(b, "%s/lab-%02d.md", b->pages_out, number);
    fprintf(out, "# Lab %d {#lab-%d}\n\n", number, number);
    for (guint i = 0; i < lab->len; i++) {
        g_autofree char *id = exercise_page_id(lab->pdata[i]);
        fprintf(out, "- @subpage %s\n", id);
        write_exercise_page(b, lab, i, chapter_numbered(b, number));
    }
    finish_file(b, out);
}

static void write_labs(const book *b, const GPtrArray *course) {
    bool is_preview = false;
    ptrdiff_t after_chapters = 0;
    for (const page *p = b->pages; p < b->pages + b->page_count; p++) {
        is_preview |= p->is_outline;
        after_chapters = number_of(p) >= 0 ? p - b->pages + 1 : after_chapters;
    }
    // Doxygen lists pages in the order of their files' names.
    FILE *const out = start_file(b, "%s/%02td-0-exercises.md", b->pages_out, after_chapters);
    fputs("# Exercises {#exercises}\n\nA lab is one chapter's exercises. `./lab watch` takes you "
          "through them, and checks each time you save.\n\n",
          out);
    for (int number = 0; number <= LAST_CHAPTER; number++) {
        g_autoptr(GPtrArray) lab = lab_of(course, number);
        if (lab->len == 0 || (is_preview && number != number_of(b->page)))
            continue;
        const page *const chapter = chapter_numbered(b, number);
        fprintf(out, "- @subpage lab-%d", number);
        if (chapter)
            fprintf(out, " goes with @ref %s", chapter->id);
        fputc('\n', out);
        write_lab(b, lab, number);
    }
    finish_file(b, out);
}

/* ./lab export expands the same pages again, with a handout's exercises. */
static void write_sources(const book *b) {
    FILE *const out = start_file(b, "%s/sources.txt", b->pages_out);
    for (const page *p = b->pages; p < b->pages + b->page_count; p++)
        fprintf(out, "%s\n", p->path);
    finish_file(b, out);
}

void expand_exercises(book *b) {
    static bool has_pages; // The first table brings those of all the chapters.
    g_autoptr(GPtrArray) course = read_course(b);
    if (!has_pages) {
        write_labs(b, course);
        write_sources(b);
        has_pages = true;
    }
    g_autoptr(GPtrArray) lab = lab_of(course, number_of(b->page));
    if (lab->len > 0)
        put_table(b->out, lab);
    else
        fputs("Your course sets none of this chapter's exercises.", b->out);
}
