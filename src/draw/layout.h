/* Where each part of a row goes. Text measures in characters and Graphviz in points. */
#ifndef BITLANE_DRAW_LAYOUT_H
#define BITLANE_DRAW_LAYOUT_H

#include "draw.h"

typedef struct draw_metrics {
    int bit;       // the width of a cell that holds a bit
    int gap;       // between groups
    int character; // the width of a character in a box or a field's name
    int padding;   // around the text in a box
    bool spaced;   // whether words and long numbers need a blank between them
} draw_metrics;

/* A stretch of one line. A line's spans are in order from the left and never overlap. */
typedef struct draw_span {
    int x, width;
    char text[40];
    draw_colour colour;
    bool marked;
} draw_span;

typedef struct draw_line {
    int count;
    draw_span spans[DRAW_MAX_CELLS];
} draw_line;

/* The lines of a row, from the top. Any of them may be empty. */
typedef struct draw_layout {
    draw_line bytes, numbers, cells, names;
    char legend[512]; // the names that had no room, such as "s: sign"
} draw_layout;

/* The most bits in any row, from which a renderer picks its metrics. */
int draw_widest_bits(const draw_figure *figure);

/* The width of the widest row. */
int draw_width(const draw_figure *figure, draw_metrics metrics);

/* Lays out one row. It leaves out the rulers where the row above has the same. */
void draw_lay_out(draw_layout *layout, const draw_figure *figure, int index, draw_metrics metrics);

#endif
