#include "example.h"

#include <draw/lanes.h>
#include <limits.h>
#include <stdlib.h>

void example_expect(bool holds, const char *claim, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: expected %s\n%s", file, line, claim, bl_sim_diagnosis());
    exit(EXIT_FAILURE);
}

void *example_memory(const void *contents, size_t size) {
    void *memory = bl_sim_malloc(size);
    EXPECT(memory != NULL);
    return contents ? memcpy(memory, contents, size) : memset(memory, 0, size);
}

void example_part(const char *name) {
    printf("== %s\n", name);
}

void print_bytes(const char *label, const void *bytes, size_t size) {
    fputs(label, stdout);
    for (size_t i = 0; i < size; i++)
        printf(" %02x", ((const uint8_t *)bytes)[i]);
    putchar('\n');
}

/* Where the book's build wants figures, or null outside it. */
static const char *figure_folder(void) {
    return getenv("BITLANE_FIGURES");
}

static FILE *create(const char *name, const char *extension) {
    char path[PATH_MAX] = "/dev/null";
    if (figure_folder())
        snprintf(path, sizeof path, "%s/%s.%s", figure_folder(), name, extension);
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

FILE *example_graph(const char *name, const char *alt) {
    FILE *file = create(name, "alt");
    fputs(alt, file);
    EXPECT(fclose(file) == 0);
    return create(name, "dot");
}

void example_figure(const char *name, const draw_figure *figure) {
    EXPECT(!figure->clipped);
    for (int i = 0; i < figure->count; i++)
        EXPECT(!figure->rows[i].clipped);
    FILE *graph = example_graph(name, figure->alt);
    draw_dot(graph, figure);
    EXPECT(fclose(graph) == 0);
    if (!figure_folder()) {
        printf("\n%s\n", figure->alt);
        draw_text(stdout, figure, draw_wants_colour(stdout));
    }
}

void example_request(const char *name, const bl_sim_event *request, const char *alt) {
    EXPECT(request->action == BL_SIM_LOAD || request->action == BL_SIM_STORE);
    const draw_trace trace = {.events = request, .count = 1};
    FILE *graph = example_graph(name, alt);
    draw_trace_dot(graph, &trace);
    EXPECT(fclose(graph) == 0);
    if (!figure_folder()) {
        printf("\n%s\n", alt);
        draw_trace_text(stdout, &trace, draw_wants_colour(stdout));
    }
}
