/* The one colour scheme of every diagram, and the escaping that keeps a label plain text. */
#ifndef BITLANE_DRAW_PALETTE_H
#define BITLANE_DRAW_PALETTE_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Tints of Okabe and Ito's hues, which stay apart under the common kinds of colour blindness.
 * Colour never speaks alone: a field also has a name, and a marked cell a pointer or heavy frame.
 */
typedef enum draw_colour {
    DRAW_PLAIN,  // in no field
    DRAW_BLUE,   // the subject; a float's mantissa
    DRAW_ORANGE, // a second thing; a float's exponent
    DRAW_GREEN,
    DRAW_PURPLE, // a sign
    DRAW_YELLOW,
    DRAW_GREY, // padding, spare bits, idle lanes
    DRAW_COLOURS
} draw_colour;

/* A diagram brings its own paper, so it can be read on a page of any colour. */
#define DRAW_PAPER "#ffffff"
#define DRAW_INK "#1b1f24"
#define DRAW_FAINT_INK "#57606a"
#define DRAW_MARK_INK "#b3400a"
#define DRAW_FONT "Helvetica"
#define DRAW_CODE_FONT "Courier"

#define DRAW_ANSI_MARK "\033[1;4m"
#define DRAW_ANSI_FAINT "\033[2m"
#define DRAW_ANSI_RESET "\033[0m"

/* The colour of the i-th of several like things: blue, orange, green, purple, yellow, and again. */
draw_colour draw_nth_colour(int i);

/* "#rrggbb" for an area that holds DRAW_INK text, and a stronger one for lines and arrows. */
const char *draw_fill(draw_colour colour);
const char *draw_stroke(draw_colour colour);

/* The terminal code that starts the colour. It sets both ink and paper. */
const char *draw_ansi(draw_colour colour);

/* Whether `out` is a terminal, and neither NO_COLOR nor TERM=dumb objects. */
bool draw_wants_colour(FILE *out);

/* Writes text for HTML or SVG. Control codes and bad UTF-8 become '?'. */
void draw_escaped(FILE *out, const char *text);

/* The same for the inside of a Graphviz label=<...>. */
void draw_escaped_label(FILE *out, const char *text);

/* Writes text for a terminal. Control codes and bad UTF-8 become '?'. */
void draw_printable(FILE *out, const char *text);

/* How many characters draw_printable() writes. */
int draw_length(const char *text);

#ifdef __cplusplus
}
#endif

#endif
