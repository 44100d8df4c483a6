/* A graph as SVG, by way of Graphviz's `dot`. */
#include "draw.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Files, unlike pipes, cannot fill up and leave the two programs waiting for each other. */
static const char *run_dot(FILE *svg, FILE *graph) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return "out of memory";
    posix_spawn_file_actions_adddup2(&actions, fileno(graph), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(svg), STDOUT_FILENO);
    char *arguments[] = {"dot", "-Tsvg", NULL};
    pid_t child;
    const int error = posix_spawnp(&child, "dot", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return "cannot run `dot`: install Graphviz (the package is named graphviz)";
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return "lost track of Graphviz's `dot`";
    return status == 0 ? NULL : "Graphviz's `dot` failed";
}

/* Copies from the svg element on, and gives that element the alt text as its title. */
static const char *copy_with_title(FILE *out, FILE *svg, const char *alt) {
    char *tag = NULL;
    size_t capacity = 0;
    bool started = false;
    while (getdelim(&tag, &capacity, '>', svg) > 0) {
        const char *start = started ? NULL : strstr(tag, "<svg ");
        if (start) {
            fprintf(out, "<svg role=\"img\" %s\n<title>", start + strlen("<svg "));
            draw_escaped(out, alt);
            fputs("</title>", out);
            started = true;
        } else if (started) {
            fputs(tag, out);
        }
    }
    free(tag);
    return started ? NULL : "Graphviz's `dot` wrote no SVG";
}

const char *draw_graph_svg(FILE *out, const char *graph, const char *alt) {
    FILE *input = tmpfile();
    FILE *svg = tmpfile();
    const char *problem = "cannot write a temporary file";
    if (input && svg && fputs(graph, input) >= 0 && fseek(input, 0, SEEK_SET) == 0)
        problem = run_dot(svg, input);
    if (!problem)
        problem = fseek(svg, 0, SEEK_SET) == 0 ? copy_with_title(out, svg, alt)
                                               : "cannot read a temporary file";
    if (input)
        fclose(input);
    if (svg)
        fclose(svg);
    return problem;
}

const char *draw_svg(FILE *out, const draw_figure *figure) {
    char *graph = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&graph, &size);
    if (!memory)
        return "out of memory";
    draw_dot(memory, figure);
    const char *problem =
        fclose(memory) == 0 ? draw_graph_svg(out, graph, figure->alt) : "out of memory";
    free(graph);
    return problem;
}
