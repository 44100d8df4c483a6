#include "layout.h"

static int larger(int a, int b) {
    return a > b ? a : b;
}

int draw_widest_bits(const draw_figure *figure) {
    int bits = 0;
    for (int i = 0; i < figure->count; i++)
        if (figure->rows[i].kind != DRAW_BOXES)
            bits = larger(bits, figure->rows[i].count);
    return bits;
}

/* Boxes that are grouped alike share one width, so that their columns line up. */
static int cell_width(const draw_figure *figure, const draw_row *row, draw_metrics metrics) {
    if (row->kind != DRAW_BOXES)
        return metrics.bit;
    int length = 2;
    for (const draw_row *other = figure->rows; other < figure->rows + figure->count; other++)
        if (other->kind == DRAW_BOXES && other->group == row->group)
            for (int i = 0; i < other->count; i++)
                length = larger(length, draw_length(other->cells[i].text));
    return length * metrics.character + metrics.padding;
}

static int row_width(const draw_figure *figure, const draw_row *row, draw_metrics metrics) {
    const int gaps = row->count ? (row->count - 1) / row->group : 0;
    return row->count * cell_width(figure, row, metrics) + gaps * metrics.gap;
}

int draw_width(const draw_figure *figure, draw_metrics metrics) {
    int width = 0;
    for (int i = 0; i < figure->count; i++)
        width = larger(width, row_width(figure, &figure->rows[i], metrics));
    return width;
}

/* The cell that is drawn `place` places from the left. */
static int cell_at(const draw_row *row, int place) {
    switch (row->kind) {
    case DRAW_NUMBER: return row->count - 1 - place;
    case DRAW_MEMORY: return place ^ 7;
    default: return place;
    }
}

static draw_span *add_span(draw_line *line, int x, int width) {
    draw_span *span = &line->spans[line->count++];
    *span = (draw_span){.x = x, .width = width};
    return span;
}

/* Adds a span that covers the cells in places `from` to `to`. */
static draw_span *add_span_over(draw_line *line, const draw_line *cells, int from, int to) {
    const int x = cells->spans[from].x;
    return add_span(line, x, cells->spans[to].x + cells->spans[to].width - x);
}

static void place_cells(draw_line *line, const draw_row *row, int x, int width, int gap) {
    for (int place = 0; place < row->count; place++, x += width) {
        const int cell = cell_at(row, place);
        if (place > 0 && cell / row->group != cell_at(row, place - 1) / row->group)
            x += gap;
        draw_span *span = add_span(line, x, width);
        memcpy(span->text, row->cells[cell].text, sizeof row->cells[cell].text);
        span->colour = row->fields[row->cells[cell].field].colour;
        span->marked = row->cells[cell].marked;
    }
}

static void place_byte_names(draw_layout *layout, const draw_row *row) {
    for (int place = 0; place < row->count; place += 8) {
        draw_span *span = add_span_over(&layout->bytes, &layout->cells, place, place + 7);
        snprintf(span->text, sizeof span->text, "byte %d", row->first + place / 8);
    }
}

/* Numbers every cell if there is room, and otherwise the two ends of each group. */
static void place_numbers(draw_layout *layout, const draw_row *row, draw_metrics metrics) {
    const int first = row->kind == DRAW_BOXES ? row->first : 0;
    const int modulus = row->kind == DRAW_MEMORY ? 8 : DRAW_MAX_CELLS;
    const int digits = snprintf(NULL, 0, "%d", first + (row->count - 1) % modulus);
    const int width = layout->cells.spans[0].width;
    const int needed = digits * metrics.character + (metrics.spaced && digits > 1);
    int free_from = 0;
    for (int place = 0; place < row->count; place++) {
        const int cell = cell_at(row, place);
        const bool starts = place == 0 || cell / row->group != cell_at(row, place - 1) / row->group;
        const bool ends =
            place == row->count - 1 || cell / row->group != cell_at(row, place + 1) / row->group;
        if (needed > width && !starts && !ends)
            continue;
        draw_span span = {.x = layout->cells.spans[place].x};
        const int length = snprintf(span.text, sizeof span.text, "%d", first + cell % modulus);
        span.width = larger(width, length * metrics.character);
        if (!starts)
            span.x -= span.width - width;
        if (span.x < free_from)
            continue;
        layout->numbers.spans[layout->numbers.count++] = span;
        free_from = span.x + span.width + (needed > width);
    }
}

/* Names a span by a letter that the legend explains: the name's own initial, if that is free. */
static void abbreviate(draw_layout *layout, draw_span *span, const char *name, char *keys, int id) {
    if (!keys[id]) {
        static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ*";
        const char *key = strchr(letters, name[0]);
        if (!key || memchr(keys, *key, DRAW_MAX_FIELDS + 1))
            for (key = letters; key[1] && memchr(keys, *key, DRAW_MAX_FIELDS + 1);)
                key++;
        keys[id] = *key;
        const size_t used = strlen(layout->legend);
        snprintf(layout->legend + used, sizeof layout->legend - used, "%s%c: %s", used ? ", " : "",
                 *key, name);
    }
    span->text[0] = keys[id];
}

static void place_names(draw_layout *layout, const draw_row *row, draw_metrics metrics) {
    char keys[DRAW_MAX_FIELDS + 1] = {0};
    int bare_end = -1; // where the last name ended, if it had no room for brackets
    for (int from = 0, to = 0; from < row->count; from = ++to) {
        const int id = row->cells[cell_at(row, from)].field;
        while (to + 1 < row->count && row->cells[cell_at(row, to + 1)].field == id)
            to++;
        const char *name = row->fields[id].name;
        if (!*name)
            continue;
        draw_span *span = add_span_over(&layout->names, &layout->cells, from, to);
        span->colour = row->fields[id].colour;
        // In text, a word needs its brackets to show where the field ends. A value may go bare,
        // unless it would run into the one before.
        const int length = draw_length(name);
        const bool is_value = strchr("-0123456789", name[0]) || length == 1;
        const int margin = !metrics.spaced ? 0 : !is_value ? 2 : length > 1 && span->x == bare_end;
        if (length * metrics.character + margin <= span->width) {
            memcpy(span->text, name, sizeof span->text);
        } else {
            abbreviate(layout, span, name, keys, id);
            if (span->width == 2 && to > from)
                span->text[1] = span->text[0];
        }
        bare_end = draw_length(span->text) + 2 > span->width ? span->x + span->width : -1;
    }
}

static bool same_ruler(const draw_row *a, const draw_row *b) {
    return a->kind == b->kind && a->count == b->count && a->group == b->group &&
           a->first == b->first;
}

/* Numbers line up at bit 0, so a short one starts further right. */
static int indent(const draw_figure *figure, const draw_row *row, draw_metrics metrics) {
    int widest = 0;
    for (int i = 0; i < figure->count; i++)
        if (figure->rows[i].kind == DRAW_NUMBER)
            widest = larger(widest, row_width(figure, &figure->rows[i], metrics));
    return row->kind == DRAW_NUMBER ? widest - row_width(figure, row, metrics) : 0;
}

void draw_lay_out(draw_layout *layout, const draw_figure *figure, int index, draw_metrics metrics) {
    const draw_row *row = &figure->rows[index];
    memset(layout, 0, sizeof *layout);
    place_cells(&layout->cells, row, indent(figure, row, metrics), cell_width(figure, row, metrics),
                metrics.gap);
    place_names(layout, row, metrics);
    if (row->count == 0 || (index > 0 && same_ruler(row, row - 1)))
        return;
    if (row->kind == DRAW_MEMORY)
        place_byte_names(layout, row);
    place_numbers(layout, row, metrics);
}
