/* Building the description of a figure. */
#include "draw.h"

#include <stdarg.h>

/* Formats the calling function's variable arguments into an array. */
#define FORMAT_INTO(array, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(array, sizeof(array), format, arguments);                                        \
        va_end(arguments);                                                                         \
    } while (0)

void draw_begin(draw_figure *figure, const char *alt, ...) {
    figure->count = 0;
    figure->clipped = false;
    FORMAT_INTO(figure->alt, alt);
}

static draw_row *add_row(draw_figure *figure, draw_row_kind kind, size_t count, int group) {
    draw_row *row = &figure->rows[figure->count];
    if (figure->count < DRAW_MAX_ROWS)
        figure->count++;
    else
        figure->clipped = true;
    memset(row, 0, sizeof *row);
    row->kind = kind;
    row->clipped = count > DRAW_MAX_CELLS;
    row->count = row->clipped ? DRAW_MAX_CELLS : (int)count;
    row->group = group > 0 ? group : DRAW_MAX_CELLS;
    return row;
}

static bool has_cell(const draw_row *row, int64_t cell) {
    return cell >= 0 && cell < row->count;
}

draw_row *draw_bits(draw_figure *figure, uint64_t value, int bits, const char *label, ...) {
    draw_row *row = add_row(figure, DRAW_NUMBER, bits > 0 ? (size_t)bits : 0, 8);
    for (int i = 0; i < row->count; i++, value >>= 1)
        row->cells[i].text[0] = value & 1 ? '1' : '0';
    FORMAT_INTO(row->label, label);
    return row;
}

draw_row *draw_memory(draw_figure *figure, const void *bytes, size_t size, const char *label, ...) {
    draw_row *row = add_row(figure, DRAW_MEMORY, size > DRAW_MAX_CELLS ? size : size * 8, 8);
    for (int i = 0; i < row->count; i++)
        row->cells[i].text[0] = bl_const_ref_get(bl_const_ref_at(bytes, i, bl_uint(1))) ? '1' : '0';
    FORMAT_INTO(row->label, label);
    return row;
}

draw_row *draw_hex(draw_figure *figure, const void *bytes, size_t size, const char *label, ...) {
    draw_row *row = add_row(figure, DRAW_BOXES, size, 4);
    for (int i = 0; i < row->count; i++)
        draw_box(row, i, "%02x", ((const uint8_t *)bytes)[i]);
    FORMAT_INTO(row->label, label);
    return row;
}

draw_row *draw_boxes(draw_figure *figure, int count, int group, const char *label, ...) {
    draw_row *row = add_row(figure, DRAW_BOXES, count > 0 ? (size_t)count : 0, group);
    FORMAT_INTO(row->label, label);
    return row;
}

void draw_box(draw_row *row, int cell, const char *text, ...) {
    if (has_cell(row, cell))
        FORMAT_INTO(row->cells[cell].text, text);
}

void draw_note(draw_row *row, const char *note, ...) {
    FORMAT_INTO(row->note, note);
}

/* Returns the new field's index, or 0 if the row has no room for it. */
static uint8_t add_field(draw_row *row, draw_colour colour) {
    if (row->field_count == DRAW_MAX_FIELDS) {
        row->clipped = true;
        return 0;
    }
    row->fields[++row->field_count].colour = colour;
    return (uint8_t)row->field_count;
}

static bool in_span(int cell, int low, int count) {
    return cell >= low && (int64_t)cell - low < count;
}

void draw_field(draw_row *row, int low, int count, draw_colour colour, const char *name, ...) {
    const uint8_t field = add_field(row, colour);
    if (!field)
        return;
    FORMAT_INTO(row->fields[field].name, name);
    for (int cell = 0; cell < row->count; cell++)
        if (in_span(cell, low, count))
            row->cells[cell].field = field;
}

void draw_float_fields(draw_row *row, int exponent_bits, int mantissa_bits) {
    row->is_float = true;
    draw_field(row, mantissa_bits + exponent_bits, 1, DRAW_PURPLE, "sign");
    draw_field(row, mantissa_bits, exponent_bits, DRAW_ORANGE, "exponent");
    draw_field(row, 0, mantissa_bits, DRAW_BLUE, "mantissa");
}

static bool has_element(const draw_row *row, int index, bl_field field) {
    return field.bits >= 1 && field.bits <= 8 && has_cell(row, (int64_t)index * field.bits);
}

void draw_element(draw_row *row, int index, bl_field field, draw_colour colour, const char *name,
                  ...) {
    const uint8_t id = has_element(row, index, field) ? add_field(row, colour) : 0;
    if (!id)
        return;
    FORMAT_INTO(row->fields[id].name, name);
    // Ask the library where the element lies, by setting all its bits.
    uint8_t mask[DRAW_MAX_CELLS / 8 + 1] = {0};
    bl_ref_set(bl_ref_at(mask, index, field), -1);
    for (int cell = 0; cell < row->count; cell++)
        if (bl_ref_get(bl_ref_at(mask, cell, bl_uint(1))))
            row->cells[cell].field = id;
}

void draw_elements(draw_row *row, int n, bl_field field) {
    uint8_t bytes[DRAW_MAX_CELLS / 8 + 1] = {0};
    for (int cell = 0; cell < row->count; cell++)
        bl_ref_set(bl_ref_at(bytes, cell, bl_uint(1)), row->cells[cell].text[0] == '1');
    draw_field(row, 0, row->count, DRAW_GREY, "%s", "");
    for (int i = 0; i < n && has_element(row, i, field); i++)
        draw_element(row, i, field, draw_nth_colour(i), "%d",
                     bl_ref_get(bl_ref_at(bytes, i, field)));
}

void draw_mark(draw_row *row, int low, int count) {
    for (int cell = 0; cell < row->count; cell++)
        if (in_span(cell, low, count))
            row->cells[cell].marked = true;
}

void draw_mark_differences(draw_row *row, const draw_row *other) {
    for (int cell = 0; cell < row->count; cell++)
        if (!has_cell(other, cell) || strcmp(row->cells[cell].text, other->cells[cell].text) != 0)
            row->cells[cell].marked = true;
}
