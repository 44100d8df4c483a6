#include "explain.h"

#include <bitlane/narrow.h>
#include <inttypes.h>
#include <math.h>

// The library's description, stretched to cover f32 and f64.
static bl_narrow layout_of(const subject *as) {
    switch (as->info.bits) {
    case 32: return (bl_narrow){8, 23, 127, BL_SPECIALS_IEEE, false};
    case 64: return (bl_narrow){11, 52, 1023, BL_SPECIALS_IEEE, false};
    default: return bl_narrow_format(as->format);
    }
}

static double value_of(const subject *as, uint64_t code) {
    switch (as->info.bits) {
    case 32: return bl_f32_from_bits((uint32_t)code);
    case 64: return bl_f64_from_bits(code);
    default: return bl_narrow_decode((uint32_t)code, layout_of(as));
    }
}

static void explain_rounding(story *told, const subject *as, float x, uint32_t code) {
    const bl_narrow layout = layout_of(as);
    const double largest = value_of(as, bl_narrow_max_code(layout));
    const uint32_t toward_zero = bl_narrow_encode_stochastic(x, layout, 0);
    const double inner = value_of(as, toward_zero);
    const double outer = value_of(as, toward_zero + 1);
    if (isnan(x)) {
        story_step(told, "NaN sets every bit but the sign%s.",
                   layout.specials == BL_SPECIALS_NONE ? ", which here is the largest value" : "");
    } else if (inner == x) {
        story_step(told, "%s holds it exactly.", as->info.name);
    } else if (fabsf(x) > largest || (layout.is_scale && x < inner)) {
        const uint32_t plain = bl_narrow_encode_nonsaturating(x, layout);
        story_step(told, "It is beyond %s's range, so it saturates to %s.", as->info.name,
                   double_text(inner).text);
        if (plain != code)
            story_step(told, "The non-saturating encoder would give 0x%02" PRIX32 ", which is %s.",
                       plain, double_text(value_of(as, plain)).text);
    } else {
        const char *tie = layout.is_scale ? "It is half way, and a tie goes upward:"
                                          : "It is half way, and a tie goes to the even mantissa:";
        story_step(told, "Its neighbours in %s are %s and %s.", as->info.name,
                   double_text(inner).text, double_text(outer).text);
        story_step(told, "%s %s.", x - inner == outer - x ? tie : "The nearer one is",
                   double_text(value_of(as, code)).text);
    }
}

static uint64_t encode_value(story *told, const subject *as, number value) {
    if (as->info.bits == 64)
        return bl_f64_bits(value.value / as->scale);
    const float x = explain_input(told, as, value);
    if (as->info.bits == 32)
        return bl_f32_bits(x);
    const bl_narrow layout = layout_of(as);
    const uint32_t code = bl_narrow_encode(x, layout);
    if (!told->is_brief) {
        draw_row *row = draw_bits(&told->figure, bl_f32_bits(x), 32, "f32");
        draw_float_fields(row, 8, 23);
        draw_note(row, "%s", float_text(x).text);
    }
    explain_rounding(told, as, x, code);
    return code;
}

static void explain_fields(story *told, const subject *as, uint64_t code) {
    const bl_narrow layout = layout_of(as);
    const uint64_t one = UINT64_C(1) << layout.mantissa_bits;
    const uint64_t mantissa = code % one;
    const int exponent = (int)(code / one & bl_low_mask(layout.exponent_bits));
    const double value = value_of(as, code);
    if (isnan(value)) {
        story_step(told, layout.specials == BL_SPECIALS_IEEE
                             ? "The highest exponent, with a mantissa that is not 0, means NaN."
                             : "The code with every bit set, any sign aside, means NaN.");
    } else if (isinf(value)) {
        story_step(told, "The highest exponent, with a mantissa of 0, means infinity.");
    } else if (layout.is_scale) {
        story_step(told, "It is all exponent: 2^(%d - %d).", exponent, layout.bias);
    } else {
        if (exponent == 0)
            story_step(told, "Exponent field 0 is subnormal: no leading 1, and the power is %d.",
                       1 - layout.bias);
        else
            story_step(told, "Exponent field %d, less the bias %d, gives the power %d.", exponent,
                       layout.bias, exponent - layout.bias);
        story_step(told, "Sign, mantissa and power: %c(%d + %" PRIu64 "/%" PRIu64 ") * 2^%d.",
                   signbit(value) ? '-' : '+', exponent != 0, mantissa, one,
                   (exponent ? exponent : 1) - layout.bias);
    }
}

static void point_out_magic(story *told, const subject *as, double value) {
    const double magic = as->info.bits == 64 ? BL_MAGIC_F64 : BL_MAGIC_F32;
    if (as->info.bits >= 32 && fabs(value - magic) < magic / 3)
        story_step(told, "That is the magic number %.0f plus %.0f, which its low bits hold.", magic,
                   value - magic);
}

uint64_t explain_float(story *told, const subject *as, number value) {
    const bl_narrow layout = layout_of(as);
    const uint64_t code = value.is_pattern ? value.bits : encode_value(told, as, value);
    const double stored = value_of(as, code);
    draw_row *row = draw_bits(&told->figure, code, as->info.bits, "%s", told->row_label.text);
    draw_float_fields(row, layout.exponent_bits, layout.mantissa_bits);
    draw_note(row, "0x%0*" PRIX64 " = %s", (as->info.bits + 3) / 4, code, double_text(stored).text);
    explain_fields(told, as, code);
    point_out_magic(told, as, stored);
    explain_result(told, as, value, stored);
    return code;
}
