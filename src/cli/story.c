#include "story.h"

#include <stdarg.h>

void story_flush(story *told) {
    if (told->is_svg || told->figure.count == 0)
        return;
    draw_text(told->out, &told->figure, told->has_colour);
    draw_begin(&told->figure, "%s", "");
}

// In a diagram, a line of prose is a row with no cells.
static void add_prose(story *told, const char *text) {
    if (!told->is_brief)
        draw_note(draw_boxes(&told->figure, 0, 0, "%s", ""), "%s", text);
}

void story_title(story *told, const char *format, ...) {
    phrase line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    story_flush(told);
    if (told->is_svg)
        add_prose(told, line.text);
    else
        fprintf(told->out, "%s%s\n", told->titles > 0 ? "\n" : "", line.text);
    told->titles++;
    told->steps = 0;
}

void story_step(story *told, const char *format, ...) {
    phrase line = {""};
    append(&line, "%d. ", ++told->steps);
    const size_t used = strlen(line.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text + used, sizeof line.text - used, format, arguments);
    va_end(arguments);
    story_flush(told);
    if (told->is_svg)
        add_prose(told, line.text);
    else
        fprintf(told->out, "%s\n", line.text);
}

bool story_end(story *told) {
    story_flush(told);
    if (!told->is_svg)
        return true;
    if (told->figure.clipped)
        return FAIL("that is too many values for one diagram; give fewer, or leave out --svg");
    const char *problem = draw_svg(told->out, &told->figure);
    return !problem || FAIL("--svg: %s", problem);
}
