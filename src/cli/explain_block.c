#include "explain.h"

#include "codec.h"

#include <bitlane/array.h>
#include <bitlane/mxfp4.h>
#include <math.h>

enum { VALUES_A_ROW = 8, BYTES_A_ROW = 18, MAX_BLOCK_BYTES = BL_BLOCK * sizeof(float) };

// How each block format arrives at its scale and its codes. A format that is not listed is still
// shown, without these steps.
static const struct {
    bl_format format;
    bl_block_scale (*scale)(float extreme);
    const char *scale_rule, *code_rule;
} RULES[] = {
    {BL_Q4_0, bl_q4_0_scale, "The scale d is that / -8, kept as an f16.",
     "A code is x / d + 8.5, truncated, and at most 15. It decodes as (code - 8) * d."},
    {BL_Q8_0, bl_q8_0_scale, "The scale d is its magnitude / 127, kept as an f16.",
     "A code is x / d rounded, ties away from zero. It decodes as code * d."},
    {BL_MXFP4, bl_mxfp4_scale, "The scale d is the power of two that takes it to between 4 and 8.",
     "A code is the e2m1 nearest to x / d, ties toward zero. It decodes as that * d."},
};

typedef struct block {
    int count; // The values that were given. The rest are 0.
    float values[BL_BLOCK], decoded[BL_BLOCK];
    uint8_t bytes[MAX_BLOCK_BYTES];
    int size, scale_size;
} block;

static void draw_scale(story *told, const block *shown) {
    const bl_narrow layout = bl_narrow_format(shown->scale_size == 2 ? BL_F16 : BL_E8M0);
    uint16_t code = 0;
    memcpy(&code, shown->bytes, (size_t)shown->scale_size);
    draw_row *row = draw_bits(&told->figure, code, 8 * shown->scale_size, "d");
    draw_float_fields(row, layout.exponent_bits, layout.mantissa_bits);
    draw_note(row, "= %s", double_text(bl_narrow_decode(code, layout)).text);
}

static int code_of(const subject *as, const block *shown, int j) {
    const uint8_t *codes = shown->bytes + shown->scale_size;
    return as->info.bits == 4 ? bl_block_nibble(codes, j) : bl_sign_extend(codes[j], 8);
}

static void draw_values(story *told, const subject *as, const block *shown, float inverse) {
    for (int first = 0; first < shown->count; first += VALUES_A_ROW) {
        const int count = shown->count - first < VALUES_A_ROW ? shown->count - first : VALUES_A_ROW;
        story_flush(told);
        draw_row *given = draw_boxes(&told->figure, count, 0, "x");
        draw_row *scaled = draw_boxes(&told->figure, count, 0, "x / d");
        draw_row *codes = draw_boxes(&told->figure, count, 0, "code");
        draw_row *decoded = draw_boxes(&told->figure, count, 0, "decoded");
        given->first = scaled->first = codes->first = decoded->first = first;
        draw_field(codes, 0, count, DRAW_BLUE, "%s", "");
        for (int i = 0; i < count; i++) {
            draw_box(given, i, "%.5g", shown->values[first + i]);
            draw_box(scaled, i, "%.5g", shown->values[first + i] * inverse);
            draw_box(codes, i, "%d", code_of(as, shown, first + i));
            draw_box(decoded, i, "%.5g", shown->decoded[first + i]);
        }
    }
}

static void explain_rules(story *told, const subject *as, const block *shown) {
    const float extreme = bl_block_extreme(shown->values);
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        if (RULES[i].format != as->format)
            continue;
        story_step(told, "The value of largest magnitude is %s.", float_text(extreme).text);
        story_step(told, "%s", RULES[i].scale_rule);
        draw_scale(told, shown);
        if (shown->scale_size == 2 && fabsf(extreme) > largest_value(as->format))
            story_step(told, "That is too large for an f16, so d saturates.");
        story_step(told, "%s", RULES[i].code_rule);
        draw_values(told, as, shown, RULES[i].scale(extreme).inverse);
    }
}

static void draw_bytes(story *told, const block *shown) {
    for (int first = 0; first < shown->size; first += BYTES_A_ROW) {
        const int count = shown->size - first < BYTES_A_ROW ? shown->size - first : BYTES_A_ROW;
        const int scale_cells = first == 0 ? shown->scale_size : 0;
        draw_row *row = draw_hex(&told->figure, shown->bytes + first, (size_t)count, "hex");
        row->first = first;
        row->group = count;
        if (scale_cells > 0)
            draw_field(row, 0, scale_cells, DRAW_ORANGE, "d");
        draw_field(row, scale_cells, count - scale_cells, DRAW_BLUE, "codes");
    }
}

bool explain_block(story *told, const subject *as, const number *values, int count) {
    if (count > BL_BLOCK)
        return FAIL("a %s block holds %d values, not %d", as->info.name, BL_BLOCK, count);
    block shown = {.count = count, .size = as->info.block_bytes};
    shown.scale_size = shown.size - BL_BLOCK * as->info.bits / 8;
    bool is_finite = true;
    for (int j = 0; j < count; j++) {
        if (values[j].is_pattern)
            return FAIL("hex and binary spell out bits, and in %s a value has none of its own; "
                        "write it in decimal",
                        as->info.name);
        shown.values[j] = values[j].single;
        is_finite &= isfinite(shown.values[j]) != 0;
    }
    if (!library_ok(bl_encode(shown.bytes, shown.values, BL_BLOCK, as->format)) ||
        !library_ok(bl_decode(shown.decoded, shown.bytes, BL_BLOCK, as->format)))
        return false;

    story_title(told, "One %s block of %d values%s%s", as->info.name, BL_BLOCK,
                count < BL_BLOCK ? ", the rest of them 0" : "",
                is_finite ? "" : " (NaN is read as 0, and infinity saturates)");
    explain_rules(told, as, &shown);
    story_step(told, "The block is %d bytes: d, then the codes.%s", shown.size,
               as->info.bits == 4 ? " Code j shares a byte with code j + 16." : "");
    draw_bytes(told, &shown);
    return true;
}
