// An explanation: titles, numbered steps and rows of bits, told as text or as one SVG diagram.
#ifndef CLI_STORY_H
#define CLI_STORY_H

#include "text.h"

#include <draw/draw.h>

typedef struct story {
    FILE *out;
    bool is_svg, has_colour;
    bool is_brief;    // Leave out titles and steps, to make room in a diagram.
    phrase row_label; // For the bits of the value being explained.
    int titles, steps;
    draw_figure figure; // Add rows here. As text, they appear before the next title or step.
} story;

PRINTF_LIKE(2) void story_title(story *told, const char *format, ...);
PRINTF_LIKE(2) void story_step(story *told, const char *format, ...);

// As text, draws the rows so far, so that there is room for more.
void story_flush(story *told);

bool story_end(story *told);

#endif
