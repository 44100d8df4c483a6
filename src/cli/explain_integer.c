#include "explain.h"

#include <bitlane/fixed.h>
#include <inttypes.h>
#include <math.h>

enum { MAX_SUM_LENGTH = 48 };

static double clamp(story *told, const subject *as, double x) {
    const double span = ldexp(1, as->info.bits);
    const double low = as->info.is_signed ? -span / 2 : 0;
    const double high = low + span - 1;
    const double held = bl_clamp_f64(x, low, high);
    if (isnan(x))
        story_step(told, "No integer stands for NaN, so it becomes 0.");
    else if (held != x)
        story_step(told, "%s is outside %.0f..%.0f, so it saturates to %.0f.", double_text(x).text,
                   low, high, held);
    else
        story_step(told, "It is within %s's range, %.0f..%.0f.", as->info.name, low, high);
    return held;
}

// Shows the magic number at work: a float's, or for 32 bits a double's.
static int64_t round_to_integer(story *told, const subject *as, double x) {
    if (x == trunc(x))
        return (int64_t)x;
    const bool is_wide = as->info.bits > 16;
    const double magic = is_wide ? BL_MAGIC_F64 : BL_MAGIC_F32;
    const double sum = is_wide ? bl_add_f64(x, magic) : bl_add_f32((float)x, BL_MAGIC_F32);
    story_step(told, "Add the magic number %.0f. The sum, %.0f, has no room for a fraction.", magic,
               sum);
    if (!is_wide && !told->is_brief) {
        draw_row *row = draw_bits(&told->figure, bl_f32_bits((float)x), 32, "x");
        draw_float_fields(row, 8, 23);
        draw_note(row, "%s", float_text((float)x).text);
        row = draw_bits(&told->figure, bl_f32_bits((float)sum), 32, "x + magic");
        draw_float_fields(row, 8, 23);
        draw_mark(row, 0, as->info.bits);
        draw_note(row, "0x%08" PRIX32, bl_f32_bits((float)sum));
    }
    story_step(told, "Its low bits are the nearest integer, %.0f%s.", sum - magic,
               fabs(x - (sum - magic)) == 0.5 ? ": a tie goes to the even one" : "");
    return (int64_t)(sum - magic);
}

// "-8 + 4 + 2"
static phrase weights_text(uint64_t bits, const subject *as) {
    phrase sum = {""};
    for (int bit = as->info.bits - 1; bit >= 0; bit--)
        if (bits >> bit & 1)
            append(&sum, "%s%s%" PRIu64, sum.text[0] ? " + " : "",
                   as->info.is_signed && bit == as->info.bits - 1 ? "-" : "", UINT64_C(1) << bit);
    return sum;
}

uint64_t explain_integer(story *told, const subject *as, number value) {
    const int width = as->info.bits;
    const int64_t span = INT64_C(1) << width;
    uint64_t bits = value.bits;
    if (!value.is_pattern) {
        const double x = width > 16 ? value.value / as->scale : explain_input(told, as, value);
        bits = (uint64_t)(round_to_integer(told, as, clamp(told, as, x)) & (span - 1));
    }

    const bool is_negative = as->info.is_signed && bits >> (width - 1);
    const int64_t q = (int64_t)bits - (is_negative ? span : 0);
    const phrase weights = weights_text(bits, as);
    if (is_negative && value.is_pattern)
        story_step(told, "The top bit is set, which in two's complement counts as negative.");
    else if (is_negative)
        story_step(told, "Two's complement stores it plus 2^%d, as %" PRIu64 ".", width, bits);
    if (strchr(weights.text, '+') && strlen(weights.text) < MAX_SUM_LENGTH)
        story_step(told, "The set bits add up: %s = %" PRId64 ".", weights.text, q);
    draw_row *row = draw_bits(&told->figure, bits, width, "%s", told->row_label.text);
    draw_field(row, 0, width - as->info.is_signed, DRAW_BLUE, "%s", "");
    if (as->info.is_signed)
        draw_field(row, width - 1, 1, DRAW_PURPLE, "sign");
    draw_note(row, "0x%0*" PRIX64 " = %" PRId64, (width + 3) / 4, bits, q);
    explain_result(told, as, value, (double)q);
    return bits;
}
