#include "explain.h"

#include "codec.h"
#include "commands.h"
#include "format_name.h"
#include "output.h"

#include <bitlane/narrow.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_VALUES = 256, BYTES_A_LINE = 16 };

static const bl_format_info WIDE_FORMATS[] = {
    {"f32", BL_KIND_FLOAT, 32, true, 1, 0},
    {"f64", BL_KIND_FLOAT, 64, true, 1, 0},
    {"i32", BL_KIND_INTEGER, 32, true, 1, 0},
    {"u32", BL_KIND_INTEGER, 32, false, 1, 0},
};

// `name` must outlast the subject.
static bool find_subject(subject *as, const char *name) {
    if (find_format(&as->format, name)) {
        as->info = *bl_describe(as->format);
        return true;
    }
    for (size_t i = 0; i < sizeof WIDE_FORMATS / sizeof *WIDE_FORMATS; i++) {
        as->info = WIDE_FORMATS[i];
        if (strcmp(name, as->info.name) == 0)
            return true;
    }
    if (strlen(name) != 2 || !strchr("iu", name[0]) || !strchr("12345678", name[1]))
        return false;
    as->info = (bl_format_info){name, BL_KIND_INTEGER, name[1] - '0', name[0] == 'i', 1, 0};
    return true;
}

float explain_input(story *told, const subject *as, number value) {
    if (value.single != value.value && !isnan(value.value))
        story_step(told, "The nearest f32 is %s.", double_text(value.single).text);
    const float x = value.single / as->scale;
    if (as->scale != 1)
        story_step(told, "Dividing by the scale, %s, gives %s.", float_text(as->scale).text,
                   float_text(x).text);
    return x;
}

void explain_result(story *told, const subject *as, number asked, double stored) {
    const double meant = as->info.bits >= 32 ? stored * as->scale : (float)stored * as->scale;
    phrase line = {""};
    append(&line, "It stands for %s", double_text(stored).text);
    if (as->scale != 1)
        append(&line, " * %s = %s", float_text(as->scale).text, double_text(meant).text);
    if (!asked.is_pattern && meant != asked.value && isfinite(meant - asked.value))
        append(&line, ", an error of %.3g", meant - asked.value);
    story_step(told, "%s.", line.text);
}

// Names packed floats by their values, as draw_elements() does integers.
static void name_floats(draw_row *row, const subject *as, const uint8_t *bytes, int n) {
    const bl_field field = bl_uint(as->info.bits);
    draw_elements(row, 0, field);
    for (int i = 0; i < n; i++) {
        const uint32_t code = (uint32_t)bl_const_ref_get(bl_const_ref_at(bytes, i, field));
        draw_element(row, i, field, draw_nth_colour(i), "%s",
                     float_text(bl_narrow_decode(code, bl_narrow_format(as->format))).text);
    }
}

// Draws packed codes in rows that each start with a whole element.
static void draw_packed(story *told, const subject *as, const uint8_t *bytes, int count) {
    const int bits = as->info.bits;
    const bl_field field = {bits, as->info.is_signed, false};
    const int per_row = 32 % bits == 0 ? 32 / bits : (bits == 6 ? 4 : 8);
    for (int first = 0; first < count; first += per_row) {
        const int n = count - first < per_row ? count - first : per_row;
        const int start = first * bits / 8;
        story_flush(told);
        draw_row *row =
            draw_memory(&told->figure, bytes + start, bl_packed_size((size_t)n, field), "packed");
        row->first = start;
        if (as->info.kind == BL_KIND_INTEGER)
            draw_elements(row, n, field);
        else
            name_floats(row, as, bytes + start, n);
    }
}

static void explain_memory(story *told, const subject *as, const uint8_t *bytes, int count) {
    const int size = (count * as->info.bits + 7) / 8;
    story_title(told, "In memory, least significant %s first: %d byte%s",
                as->info.bits < 8 ? "bit" : "byte", size, plural((uint64_t)size));
    if (as->info.bits < 8)
        draw_packed(told, as, bytes, count);
    for (int first = 0; first < size; first += BYTES_A_LINE) {
        const int n = size - first < BYTES_A_LINE ? size - first : BYTES_A_LINE;
        story_flush(told);
        draw_hex(&told->figure, bytes + first, (size_t)n, "hex")->first = first;
    }
}

static bool explain_each(story *told, const subject *as, const number *values,
                         const options *given) {
    const int bits = as->info.bits;
    uint8_t bytes[MAX_VALUES * sizeof(uint64_t)] = {0};
    for (int i = 0; i < given->operand_count; i++) {
        const phrase typed = printable(given->operands[i]);
        if (values[i].is_pattern && bits < 64 && values[i].bits >> bits)
            return FAIL("%s spells out more bits than the %d of %s; to encode it as a value, give "
                        "it a sign or write it in decimal",
                        typed.text, bits, as->info.name);
        told->row_label = told->is_brief ? typed : printable(as->info.name);
        story_title(told, "%s%s as %s", values[i].is_pattern ? "The bits " : "", typed.text,
                    as->info.name);
        const uint64_t code = as->info.kind == BL_KIND_INTEGER
                                  ? explain_integer(told, as, values[i])
                                  : explain_float(told, as, values[i]);
        if (bits < 8)
            bl_ref_set(bl_ref_at(bytes, i, bl_uint(bits)), (int)code);
        else
            memcpy(bytes + i * bits / 8, &code, (size_t)bits / 8);
    }
    if (given->operand_count > 1)
        explain_memory(told, as, bytes, given->operand_count);
    return true;
}

static bool compose(story *told, const subject *as, const number *values, const options *given) {
    phrase typed = {""};
    for (int i = 0; i < given->operand_count; i++)
        append(&typed, " %s", printable(given->operands[i]).text);
    draw_begin(&told->figure, "The bits, in %s, of%s", as->info.name, typed.text);
    return as->info.kind == BL_KIND_BLOCK ? explain_block(told, as, values, given->operand_count)
                                          : explain_each(told, as, values, given);
}

static bool tell(FILE *out, const subject *as, const options *given) {
    number values[MAX_VALUES];
    if (given->operand_count > MAX_VALUES)
        return FAIL("explain takes up to %d values, not %d", MAX_VALUES, given->operand_count);
    for (int i = 0; i < given->operand_count; i++)
        if (!parse_number(&values[i], given->operands[i]))
            return false;

    static story told; // Too large for the stack.
    told.out = out;
    told.is_svg = given->svg || (given->output && ends_with(given->output, ".svg"));
    told.has_colour = !given->output && draw_wants_colour(stdout);
    if (!compose(&told, as, values, given))
        return false;
    told.is_brief = told.is_svg && told.figure.clipped;
    return (!told.is_brief || compose(&told, as, values, given)) && story_end(&told);
}

static bool deliver(const char *text, size_t size, const char *path) {
    if (!path) {
        fwrite(text, 1, size, stdout);
        return true;
    }
    output file;
    const bool ok =
        output_open(&file, path) && output_write(&file, text, 0, size) && output_commit(&file);
    output_close(&file);
    return ok;
}

bool run_explain(const options *given) {
    if (!given->format)
        return FAIL("choose a format with --as; 'bitlane explain --help' lists them");
    const phrase name = canonical_name(given->format);
    subject as = {.scale = 1};
    if (!find_subject(&as, name.text))
        return fail_unknown_format(given->format, " f32 f64 i32 u32 i1..i8 u1..u8");
    if (given->scale && !(takes_scale(&as.info) && parse_scale(&as.scale, given->scale)))
        return false;

    // Told into memory first, so that a failure half way prints nothing.
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return FAIL("out of memory");
    const bool was_told = tell(out, &as, given);
    fclose(out);
    const bool ok = was_told && deliver(text, size, given->output);
    free(text);
    return ok;
}
