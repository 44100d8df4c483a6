/* Decides whether an output is right, and says where it is not. */
#include "trial.h"

#include "model_stream.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct text {
    char chars[160];
} text;

static text show_placement(placement where) {
    text t;
    snprintf(t.chars, sizeof t.chars, "offsets %zu, %zu and %zu, rounding mode %#x%s",
             where.offset[DST], where.offset[SRC], where.offset[EXTRA],
             (unsigned)where.mode.rounding, where.mode.flush_to_zero ? ", flush-to-zero" : "");
    return t;
}

static bool holds_blocks(call c, role r) {
    return content_of(c, r) == FORMATTED && facts_of(c.format)->kind == BL_KIND_BLOCK;
}

/* Blocks and structs are compared byte by byte, and all else element by element. */
static size_t output_length(call c) {
    if (holds_blocks(c, DST) || content_of(c, DST) == STRUCTS)
        return size_of(c, DST);
    return is_reduction(c) ? 1 : c.n * batch_of(c);
}

static uint64_t element_bits(call c, role r, const void *array, size_t i) {
    if (content_of(c, r) == FIELDS)
        return (uint64_t)model_get(array, i, (bl_field){c.field.bits, false, c.field.msb_first});
    if (content_of(c, r) == FORMATTED && !holds_blocks(c, r))
        return (uint64_t)model_get(array, i, (bl_field){field_of(c.format).bits, false, false});
    uint64_t bits = 0;
    memcpy(&bits, (const uint8_t *)array + i * width_of(c, r), width_of(c, r));
    return bits;
}

static text show_element(call c, role r, const void *array, size_t i) {
    const uint64_t bits = element_bits(c, r, array, i);
    text t;
    if (content_of(c, r) == FLOATS)
        snprintf(t.chars, sizeof t.chars, "%.9g (0x%08" PRIx64 ")", float_of((uint32_t)bits), bits);
    else if (content_of(c, r) == REALS)
        snprintf(t.chars, sizeof t.chars, "%.9g (0x%04" PRIx64 ")",
                 model_get_real(array, i, c.type), bits);
    else if (content_of(c, r) == DOUBLES)
        snprintf(t.chars, sizeof t.chars, "%.17g (%a)", double_of(bits), double_of(bits));
    else
        snprintf(t.chars, sizeof t.chars, "0x%02" PRIx64, bits);
    return t;
}

/* The input behind output element i, where there is just one. */
static text show_input(call c, arrays a, size_t i) {
    if (is_reduction(c) || holds_blocks(c, DST) || holds_blocks(c, SRC))
        return (text){"several elements"};
    return show_element(c, SRC, a.of[SRC], i);
}

/* The differences that the contracts allow: NaN payloads, and the order of a product's sum. */
static bool is_allowed(call c, arrays a, size_t i, uint64_t expected, uint64_t actual) {
    const float y = float_of((uint32_t)actual);
    if (a.allowed && y >= a.allowed[i].low && y <= a.allowed[i].high)
        return true;
    if (a.allowed && isnan(a.allowed[i].low))
        return !isfinite(y);
    if (content_of(c, DST) == REALS)
        return isnan(model_get_real(&expected, 0, c.type)) &&
               isnan(model_get_real(&actual, 0, c.type));
    if (content_of(c, DST) == FLOATS)
        return same_float(float_of((uint32_t)expected), y);
    return content_of(c, DST) == DOUBLES && same_double(double_of(expected), double_of(actual));
}

void compare_output(call c, arrays a, placement where, const void *actual) {
    const size_t size = size_of(c, DST);
    if (size == 0 || memcmp(actual, a.of[DST], size) == 0)
        return;
    const size_t length = output_length(c);
    bool excused = false;
    for (size_t i = 0; i < length; i++) {
        const uint64_t want = element_bits(c, DST, a.of[DST], i);
        const uint64_t got = element_bits(c, DST, actual, i);
        if (got == want)
            continue;
        if (!is_allowed(c, a, i, want, got))
            cr_assert_fail("%s, %s: output %zu, from %s, should be %s but is %s", describe(c),
                           show_placement(where).chars, i, show_input(c, a, i).chars,
                           show_element(c, DST, a.of[DST], i).chars,
                           show_element(c, DST, actual, i).chars);
        excused = true;
    }
    if (!excused)
        cr_assert_fail("%s, %s: the last byte, %#x, has junk in its spare bits", describe(c),
                       show_placement(where).chars, ((const uint8_t *)actual)[size - 1]);
}

void compare_scales(call c, arrays a, placement where, const void *actual) {
    const float *const want = a.of[EXTRA], *const got = actual;
    for (size_t i = 0; i < size_of(c, EXTRA) / sizeof *got; i++)
        if (bits_of(got[i]) != bits_of(want[i]))
            cr_assert_fail("%s, %s: scale %zu should be %a but is %a", describe(c),
                           show_placement(where).chars, i, want[i], got[i]);
}

void compare_canaries(call c, placement where, const uint8_t *bytes, size_t size) {
    if (size && (bytes[0] != CANARY || memcmp(bytes, bytes + 1, size - 1) != 0))
        cr_assert_fail("%s, %s: wrote outside the destination", describe(c),
                       show_placement(where).chars);
}
