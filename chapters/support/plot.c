#include "plot.h"

#include "example.h"

#include <stdarg.h>

plot plot_begin(const char *name, const char *alt) {
    const plot figure = {example_graph(name, alt), 0};
    fputs("graph \"\" {\n"
          "graph [layout=neato, inputscale=72, pad=0.15, bgcolor=\"" DRAW_PAPER "\"]\n"
          "node [shape=plain, label=\"\", fontsize=12, fontname=\"" DRAW_FONT
          "\", fontcolor=\"" DRAW_INK "\"]\n"
          "edge [headclip=false, tailclip=false]\n",
          figure.graph);
    return figure;
}

void plot_end(plot *figure) {
    fputs("}\n", figure->graph);
    EXPECT(fclose(figure->graph) == 0);
}

static int add_node(plot *figure, double x, double y) {
    fprintf(figure->graph, "%d [pos=\"%.2f,%.2f!\"]\n", figure->nodes, x, y);
    return figure->nodes++;
}

void plot_line(plot *figure, double x0, double y0, double x1, double y1, draw_colour colour,
               double thickness) {
    const int from = add_node(figure, x0, y0);
    const int to = add_node(figure, x1, y1);
    fprintf(figure->graph, "%d -- %d [color=\"%s\", penwidth=%.1f]\n", from, to,
            draw_stroke(colour), thickness);
}

void plot_text(plot *figure, double x, double y, const char *text, ...) {
    char label[128];
    va_list arguments;
    va_start(arguments, text);
    EXPECT(vsnprintf(label, sizeof label, text, arguments) < (int)sizeof label);
    va_end(arguments);
    const int node = add_node(figure, x, y);
    fprintf(figure->graph, "%d [label=<", node);
    draw_escaped_label(figure->graph, label);
    fputs(">]\n", figure->graph);
}

void plot_trace(const char *name, draw_trace trace, const char *alt) {
    FILE *graph = example_graph(name, alt);
    draw_trace_dot(graph, &trace);
    EXPECT(fclose(graph) == 0);
}
