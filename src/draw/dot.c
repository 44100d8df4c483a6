/* A figure as a Graphviz graph: one table, with a label, a strip of spans and a remark a line. */
#include "layout.h"

typedef enum line_style { RULER, CELLS, NAMES } line_style;

static const struct {
    int height, points;
    const char *face, *ink;
} styles[] = {
    [RULER] = {13, 9, DRAW_FONT, DRAW_FAINT_INK},
    [CELLS] = {24, 13, DRAW_CODE_FONT, DRAW_INK},
    [NAMES] = {18, 11, DRAW_FONT, DRAW_INK},
};

#define TABLE "<table border=\"0\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"0\">"

static void put_words(FILE *out, const char *text, const char *face, int points, const char *ink) {
    if (!text[strspn(text, " ")])
        return; // Graphviz rejects an empty font element.
    fprintf(out, "<font face=\"%s\" point-size=\"%d\" color=\"%s\">", face, points, ink);
    draw_escaped_label(out, text);
    fputs("</font>", out);
}

static void put_space(FILE *out, int width, int height) {
    if (width > 0)
        fprintf(out, "<td width=\"%d\" height=\"%d\" fixedsize=\"true\"></td>", width, height);
}

static void put_span(FILE *out, const draw_span *span, line_style style, int points) {
    fprintf(out, "<td width=\"%d\" height=\"%d\" fixedsize=\"true\"", span->width,
            styles[style].height);
    if (style == CELLS)
        fprintf(out, " bgcolor=\"%s\" border=\"%d\" color=\"%s\"", draw_fill(span->colour),
                span->marked ? 2 : 1, span->marked ? DRAW_MARK_INK : "#8c959f");
    if (style == NAMES)
        fprintf(out, " border=\"1\" sides=\"lbr\" color=\"%s\"", draw_stroke(span->colour));
    const bool bold = span->marked && span->text[strspn(span->text, " ")];
    fputs(bold ? "><b>" : ">", out);
    put_words(out, span->text, styles[style].face, points, styles[style].ink);
    fputs(bold ? "</b></td>" : "</td>", out);
}

static void put_line(FILE *out, const draw_line *line, line_style style, bool dense,
                     const char *label, const char *remark) {
    if (line->count == 0 && style != CELLS)
        return;
    // The reader's font may not be the one that Graphviz measured, so only left edges stay true.
    fputs("<tr><td align=\"left\">", out);
    put_words(out, label, DRAW_FONT, 12, DRAW_INK);
    fputs("</td><td width=\"10\"></td><td align=\"left\">", out);
    if (line->count > 0) {
        // A nested table that is not of fixed size would be stretched to its column.
        const draw_span *last = &line->spans[line->count - 1];
        fprintf(out,
                "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" align=\"left\" "
                "fixedsize=\"true\" width=\"%d\" height=\"%d\"><tr>",
                last->x + last->width, styles[style].height);
        int x = 0;
        for (const draw_span *span = line->spans; span <= last; span++) {
            put_space(out, span->x - x, styles[style].height);
            put_span(out, span, style, styles[style].points - (dense ? 2 : 0));
            x = span->x + span->width;
        }
        fputs("</tr></table>", out);
    }
    fprintf(out, "</td><td width=\"%d\"></td><td align=\"left\">", *remark ? 10 : 1);
    put_words(out, remark, DRAW_FONT, style == CELLS ? 12 : 10,
              style == CELLS ? DRAW_INK : DRAW_FAINT_INK);
    fputs("</td></tr>\n", out);
}

static draw_metrics metrics_for(int bits) {
    if (bits > 40)
        return (draw_metrics){.bit = 11, .gap = 4, .character = 5, .padding = 18};
    return (draw_metrics){.bit = bits > 24 ? 15 : 20, .gap = 6, .character = 7, .padding = 14};
}

/* In a stack of floats of one format, the fields need naming only under the last. */
static bool same_float_fields(const draw_row *a, const draw_row *b) {
    bool same =
        a->is_float && b->is_float && a->count == b->count && a->field_count == b->field_count;
    for (int i = 0; same && i < a->count; i++)
        same = strcmp(a->fields[a->cells[i].field].name, b->fields[b->cells[i].field].name) == 0;
    return same;
}

void draw_dot(FILE *out, const draw_figure *figure) {
    const int bits = draw_widest_bits(figure);
    const bool dense = bits > 40;
    fputs("digraph \"\" {\nbgcolor=\"" DRAW_PAPER "\" pad=0.1\n"
          "bits [shape=plain label=<" TABLE "\n",
          out);
    bool clipped = figure->clipped;
    for (int i = 0; i < figure->count; i++) {
        const draw_row *row = &figure->rows[i];
        draw_layout layout;
        draw_lay_out(&layout, figure, i, metrics_for(bits));
        if (i > 0)
            fputs("<tr><td height=\"8\"></td></tr>\n", out);
        put_line(out, &layout.bytes, RULER, false, "", "");
        put_line(out, &layout.numbers, RULER, dense, "", "");
        put_line(out, &layout.cells, CELLS, dense, row->label, row->note);
        if (i + 1 == figure->count || !same_float_fields(row, row + 1))
            put_line(out, &layout.names, NAMES, dense, "", layout.legend);
        clipped |= row->clipped;
    }
    fputs("<tr><td colspan=\"5\">", out);
    put_words(out, clipped ? "(there is more than fits here)" : "", DRAW_FONT, 10, DRAW_FAINT_INK);
    fputs("</td></tr></table>>]\n}\n", out);
}
