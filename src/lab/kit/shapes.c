// Tries each shape on a wrong result. A form of a shape stands until some result rules it out.
#include "comparison.h"
#include "lab.h"

#include <math.h>

#define ALL_FORMS UINT64_MAX

static uint64_t form(int k, bool fits) {
    return k >= 0 && k < LAB_FORMS ? (uint64_t)fits << k : 0;
}

// Where a result is too small to tell, it leaves the forms standing and gives no support.
static void judge(lab_shape shape, uint64_t forms, size_t support) {
    lab_fit *const fit = &lab_shared_record()->clues.shapes[shape];
    fit->ruled_out |= ~forms;
    for (uint64_t rest = ~fit->ruled_out; rest; rest &= rest - 1)
        fit->support[__builtin_ctzll(rest)] += support;
}

static void support_form(lab_shape shape, int k, size_t support) {
    lab_shared_record()->clues.shapes[shape].support[k] += support;
}

/* Where the wrong elements are */

static void fit_unwritten(const lab_comparison *result) {
    const lab_element *const all = result->elements;
    size_t stored = 0, first = result->count, last = 0, unwritten_wrong = 0;
    uint64_t steps = ALL_FORMS << 2;
    for (size_t i = 0; i < result->count; i++) {
        unwritten_wrong += all[i].is_wrong && !all[i].stored;
        if (!all[i].stored)
            continue;
        first = stored++ ? first : i;
        last = i;
    }
    for (size_t step = 2; step < 64; step++)
        if (stored != (result->count + step - 1) / step)
            steps &= ~form((int)step, true);
        else
            for (size_t i = 0; i < result->count; i += step)
                steps &= ~form((int)step, !all[i].stored);
    size_t wrong_inside = 0;
    for (size_t i = first; i <= last; i++)
        wrong_inside += all[i].is_wrong;
    const bool is_one_run = unwritten_wrong == result->wrong_count && !wrong_inside;
    const size_t support = stored ? result->wrong_count : 0;
    judge(LAB_NONE_STORED, form(0, !stored), result->wrong_count);
    judge(LAB_TAIL_MISSING, form(0, is_one_run && (!stored || first == 0)), support);
    judge(LAB_HEAD_MISSING, form(0, is_one_run && (!stored || last + 1 == result->count)), support);
    judge(LAB_GAPS, steps, stored > 1 ? result->wrong_count : 0);
}

// All that these threads stored is right, and most of the rest is wrong.
static bool is_only_right_by(const lab_comparison *result, uint8_t threads) {
    size_t theirs = 0;
    for (size_t i = 0; i < result->count; i++)
        if (result->elements[i].stored & threads) {
            if (result->elements[i].is_wrong)
                return false;
            theirs++;
        }
    return theirs && 4 * result->wrong_count >= 3 * (result->count - theirs);
}

static void fit_places(const lab_comparison *result) {
    const size_t count = result->count, wrong = result->wrong_count;
    judge(LAB_FIRST_BLOCK,
          form(0, result->blocks > 1 && is_only_right_by(result, LAB_BY_FIRST_BLOCK)), wrong);
    judge(LAB_FIRST_WARP,
          form(0, result->threads > 32 && is_only_right_by(result, LAB_BY_FIRST_WARP)), wrong);
    uint64_t groups = 0x1FE, lanes = ALL_FORMS, periods = ALL_FORMS;
    for (size_t i = 0; i < count; i++) {
        if (!result->elements[i].is_wrong)
            continue;
        for (int k = 1; k <= 8; k++)
            groups &= ~form(k, i < count >> k << k);
        lanes &= form((int)(i % 32), true);
        uint64_t residues = 0;
        for (size_t period = 2; period <= 16; period *= 2)
            residues |= form((int)(period + i % period), true);
        periods &= residues;
    }
    judge(LAB_TAIL_WRONG, groups, 0);
    for (int k = 1; k <= 8; k++)
        support_form(LAB_TAIL_WRONG, k, count >> k ? wrong : 0);
    judge(LAB_ONE_LANE, lanes, count >= 32 ? wrong : 0);
    judge(LAB_ALTERNATE, periods, wrong > 1 ? wrong : 0);
}

/* Right values in wrong places */

// Where element `i` may have come from, for one form of a shape. Any place outside means "unknown".
static size_t origin(lab_shape shape, size_t k, size_t i, size_t count) {
    switch (shape) {
    case LAB_SHIFTED: return i + k - LAB_MIDDLE;
    case LAB_STRIDED: return k < LAB_MIDDLE ? i * k : i / (k - LAB_MIDDLE);
    case LAB_REVERSED: return k ? i ^ (((size_t)1 << k) - 1) : count - 1 - i;
    default: return 0;
    }
}

static void fit_move(const lab_comparison *result, lab_shape shape, uint64_t forms) {
    forms &= ~lab_shared_record()->clues.shapes[shape].ruled_out;
    for (uint64_t rest = forms; rest; rest &= rest - 1) {
        const int k = __builtin_ctzll(rest);
        size_t explained = 0, i = 0;
        for (; i < result->count; i++) {
            const size_t from = origin(shape, (size_t)k, i, result->count);
            if (from >= result->count)
                continue;
            if (result->elements[i].actual != result->elements[from].expected)
                break;
            explained += result->elements[i].is_wrong;
        }
        forms &= ~form(k, i < result->count);
        support_form(shape, k, explained);
    }
    judge(shape, forms, 0);
}

static void fit_moves(const lab_comparison *result) {
    const uint64_t strides = 0x1011C; // 2, 3, 4, 8 and 16
    fit_move(result, LAB_SHIFTED, ~form(LAB_MIDDLE, true));
    fit_move(result, LAB_STRIDED, strides | strides << LAB_MIDDLE);
    fit_move(result, LAB_REVERSED, 0x7FF);
    fit_move(result, LAB_ALL_FIRST, 1);
    uint64_t balance = 0; // A sum of hashes does not depend on their order.
    for (const lab_element *e = result->elements; e < result->elements + result->count; e++) {
        const uint64_t has = lab_hash(1, &e->actual, 8), wants = lab_hash(1, &e->expected, 8);
        balance += (has ^ has >> 29) * has - (wants ^ wants >> 29) * wants;
    }
    judge(LAB_REORDERED, form(0, balance == 0), result->wrong_count);
}

/* Wrong values */

// The form k, if `x` is 2^k.
static uint64_t power_form(double x, int middle) {
    int exponent;
    return frexp(x, &exponent) == 0.5 ? form(middle + exponent - 1, true) : 0;
}

static uint64_t directions(double actual, double expected) {
    return form(actual > expected ? LAB_UP : LAB_DOWN, true) |
           form(fabs(actual) < fabs(expected) ? LAB_INWARD : LAB_OUTWARD, true) |
           form(LAB_EITHER_WAY, true);
}

static void fit_float(uint64_t *forms, const lab_element *e, double actual, double expected) {
    const uint64_t steps = (uint64_t)e->actual - (uint64_t)e->expected;
    const double difference = actual - expected;
    if (steps == 1 || steps == UINT64_MAX)
        forms[LAB_OFF_BY_ONE] = directions(actual, expected);
    if (fabs(difference) >= 1 && fabs(difference) < 0x1p32)
        forms[LAB_OFFSET] = power_form(fabs(difference), difference > 0 ? 0 : LAB_MIDDLE);
    forms[LAB_SCALED] = power_form(actual / expected, LAB_MIDDLE);
    forms[LAB_NEARLY] = actual != expected && fabs(difference) < 1e-6 * fabs(expected);
    forms[LAB_NOT_FINITE] = !isfinite(actual) && isfinite(expected);
}

static void fit_integer(uint64_t *forms, const lab_element *e, lab_type type) {
    const double actual = lab_number(e->actual, type), expected = lab_number(e->expected, type);
    const uint64_t has = (uint64_t)e->actual, wants = (uint64_t)e->expected;
    const uint64_t gap = actual > expected ? has - wants : wants - has;
    if (has - wants == 1 || wants - has == 1)
        forms[LAB_OFF_BY_ONE] = directions(actual, expected);
    else if (gap <= INT32_MAX)
        forms[LAB_OFFSET] = power_form((double)gap, actual > expected ? 0 : LAB_MIDDLE);
    if (expected < 0 && actual > 0)
        forms[LAB_NOT_EXTENDED] = power_form((double)gap, 0);
    // A factor below 1 drops a fraction.
    forms[LAB_SCALED] = power_form(actual / expected, LAB_MIDDLE);
    for (int k = 1; k < LAB_MIDDLE; k++)
        forms[LAB_SCALED] |= form(LAB_MIDDLE - k, fabs(actual - ldexp(expected, -k)) < 1);
    const uint64_t width = UINT64_MAX >> (64 - type.bits);
    for (int k = 2; k < type.bits && ((has ^ wants) << (64 - k)) == 0; k++) {
        const uint64_t high = width >> k << k;
        const bool is_extension = (has & high) == (has >> (k - 1) & 1 ? high : 0);
        forms[LAB_CUT] |= form(k, is_extension || (expected >= 0 && !(has & high)));
        forms[LAB_EXTRA_BITS] |= form(k, expected >= 0 && !(wants & high));
        forms[LAB_OVER_EXTENDED] |= form(k, expected > 0 && !(wants & high) && is_extension);
    }
}

// Every wrong byte is that of the pattern with which gcc fills a variable that is never set.
static bool is_unset(const lab_element *e, lab_type type) {
    const uint64_t pattern = 0xFE * (UINT64_MAX / 0xFF);
    bool fits = type.bits % 8 == 0;
    for (int shift = 0; shift < type.bits; shift += 8)
        fits &= !(((uint64_t)e->actual ^ pattern) >> shift & 0xFF) ||
                !((uint64_t)(e->actual ^ e->expected) >> shift & 0xFF);
    return fits && (type.kind != LAB_SIGNED || e->actual != -2);
}

static void fit_value(const lab_element *e, lab_type type) {
    const double actual = lab_number(e->actual, type), expected = lab_number(e->expected, type);
    uint64_t forms[LAB_SHAPES] = {0};
    if (type.kind == LAB_FLOAT)
        fit_float(forms, e, actual, expected);
    else
        fit_integer(forms, e, type);
    forms[LAB_NEGATED] = actual == -expected;
    forms[LAB_UNSET] = is_unset(e, type);
    forms[LAB_ZERO] = e->actual == 0;
    const uint64_t swapped = __builtin_bswap64((uint64_t)e->expected) >> (64 - type.bits);
    forms[LAB_BYTES_SWAPPED] = type.bits % 16 == 0 && e->actual == lab_get(&swapped, 0, type);
    const bool has_shape = type.bits > 1; // A wrong yes or no is always off by one.
    for (lab_shape shape = LAB_OFF_BY_ONE; shape < LAB_SHAPES; shape++)
        judge(shape, e->stored && has_shape ? forms[shape] : 0, 1);
}

// Without the simulator, a value that equals the junk is taken to be unwritten. It may be so by
// chance, and then the run with the other junk must pass over it too, or the two would differ.
static bool is_other_junk(const lab_comparison *result, const lab_element *e) {
    const uint64_t other = ~(LAB_JUNK * (UINT64_MAX / 0xFF));
    return !result->threads && !result->is_number && result->type.bits % 8 == 0 &&
           e->actual == lab_get(&other, 0, result->type);
}

void lab_fit_shapes(const lab_comparison *result) {
    fit_unwritten(result);
    fit_places(result);
    fit_moves(result);
    uint64_t *const values = &lab_shared_record()->clues.stored_values;
    for (const lab_element *e = result->elements; e < result->elements + result->count; e++) {
        if (e->is_wrong)
            fit_value(e, result->type);
        if (e->is_wrong && e->stored && !is_other_junk(result, e))
            *values = lab_hash(*values, &e->actual, sizeof e->actual);
    }
}
