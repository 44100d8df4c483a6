// Cases and verdicts.
#include "comparison.h"
#include "lab.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// So many wrong cases of a test make its fingerprint, and so many end it.
enum { FINGERPRINT_FAILURES = 64, ENOUGH_FAILURES = 2000 };

static char current_call[sizeof((lab_record *)0)->call];
static int failures; // in this test, which has the process to itself

const lab_device_calls *lab_device;
void (*lab_on_case)(void);

void lab_case(const char *call, ...) {
    lab_release_memory();
    lab_forget_inputs();
    if (lab_device)
        lab_device->release();
    va_list arguments;
    va_start(arguments, call);
    vsnprintf(current_call, sizeof current_call, call, arguments);
    va_end(arguments);
    lab_record *const record = lab_shared_record();
    if (record->cases_begun++ % 16 == 0)
        lab_trim_output();
    if (!record->failed) {
        memcpy(record->call, current_call, sizeof current_call);
        record->input_count = 0;
    }
    if (lab_on_case)
        lab_on_case();
}

// Fails the test. What was wrong goes into the fingerprint.
static void fail(const void *wrong, size_t size) {
    lab_mix(current_call, strlen(current_call));
    lab_mix(wrong, size);
    if (++failures == 1)
        cr_expect_fail("%s is wrong", current_call);
    if (failures == FINGERPRINT_FAILURES)
        lab_shared_record()->sealed = true;
    if (failures == ENOUGH_FAILURES)
        cr_assert_fail("and so are others");
}

bool lab_test_has_failed(void) {
    return failures > 0;
}

// What a check asks to be compared.
typedef struct {
    lab_picture kind;
    const char *name;
    const void *actual, *expected;
    size_t count;
    lab_type type;
    bool is_near;
    double tolerance;
} question;

static lab_element element_of(const question *asked, size_t i) {
    const uint64_t junk = LAB_JUNK * (UINT64_MAX / 0xFF);
    const lab_type type = asked->type;
    lab_element made = {lab_get(asked->actual, i, type), lab_get(asked->expected, i, type), false,
                        LAB_STORED};
    const double error = fabs(lab_number(made.actual, type) - lab_number(made.expected, type));
    made.is_wrong = asked->is_near ? !(error <= asked->tolerance) : made.actual != made.expected;
    // A byte may equal the junk by chance, but hardly in every wrong element.
    if (made.is_wrong && asked->kind != LAB_NUMBER && type.bits % 8 == 0 &&
        made.actual == lab_get(&junk, 0, type))
        made.stored = 0;
    return made;
}

// Its elements are good until the next call.
static lab_comparison compare(const question *asked) {
    static lab_element *elements;
    free(elements);
    elements = malloc(asked->count * sizeof *elements);
    if (!elements)
        abort();
    lab_comparison result = {.elements = elements,
                             .count = asked->count,
                             .type = asked->type,
                             .is_number = asked->kind == LAB_NUMBER};
    for (size_t i = 0; i < asked->count; i++) {
        elements[i] = element_of(asked, i);
        result.wrong_count += elements[i].is_wrong;
    }
    if (result.wrong_count && lab_device)
        lab_device->find_stores(&result, asked->actual);
    return result;
}

// The last one, if only the spare bits differ.
static size_t first_wrong(const lab_comparison *result) {
    size_t index = 0;
    while (index + 1 < result->count && !result->elements[index].is_wrong)
        index++;
    return index;
}

static void record_picture(const question *asked, const lab_comparison *result) {
    lab_record *const record = lab_shared_record();
    const size_t index = first_wrong(result);
    record->picture = asked->kind;
    record->wrong_index = index;
    record->wrong_count = result->wrong_count;
    record->is_unwritten =
        !result->elements[index].stored && (result->blocks || asked->type.bits > 8);
    lab_keep(&record->expected, asked->name, asked->expected, asked->count, asked->type, index);
    lab_keep(&record->actual, asked->name, asked->actual, asked->count, asked->type, index);
    lab_record_fed(index, asked->count);
    if (result->blocks)
        lab_device->blame(asked->actual, index, asked->type);
}

// The index of the first wrong element, or the count if all is well.
static size_t examine(const question *asked) {
    lab_check_memory();
    const bool is_same = asked->count == 0 || memcmp(asked->actual, asked->expected,
                                                     lab_size(asked->count, asked->type)) == 0;
    size_t index = asked->count;
    lab_clues *const clues = &lab_shared_record()->clues;
    clues->verdicts++;
    if (asked->count && (!is_same || lab_wants_right_results())) {
        const lab_comparison result = compare(asked);
        lab_tally_traits(&result, current_call);
        if (result.wrong_count)
            lab_fit_shapes(&result);
        if (asked->is_near ? result.wrong_count > 0 : !is_same) {
            index = first_wrong(&result);
            clues->wrong_verdicts++;
            if (lab_first_failure())
                record_picture(asked, &result);
        }
    }
    lab_forget_feeds();
    return index;
}

static void expect_bits(lab_picture kind, const char *name, const void *actual,
                        const void *expected, size_t count, lab_type type) {
    if (examine(&(question){kind, name, actual, expected, count, type, false, 0}) < count)
        fail(actual, lab_size(count, type));
}

void lab_expect(const char *name, const void *actual, const void *expected, size_t count,
                lab_type type) {
    expect_bits(LAB_ELEMENTS, name, actual, expected, count, type);
}

void lab_expect_lanes(const char *name, const void *actual, const void *expected, size_t count,
                      lab_type type) {
    expect_bits(LAB_LANES, name, actual, expected, count, type);
}

void lab_expect_int(int64_t actual, int64_t expected, lab_type type) {
    type.msb_first = false;
    while (lab_get(&actual, 0, type) != actual || lab_get(&expected, 0, type) != expected)
        type.bits = type.bits < 8 ? 8 : type.bits < 16 ? 16 : type.bits < 32 ? 32 : 64;
    if (examine(&(question){LAB_NUMBER, "result", &actual, &expected, 1, type, false, 0}) == 0)
        fail(&actual, sizeof actual);
}

void lab_expect_f32(float actual, float expected) {
    expect_bits(LAB_NUMBER, "result", &actual, &expected, 1, LAB_F32);
}

void lab_expect_f64(double actual, double expected) {
    expect_bits(LAB_NUMBER, "result", &actual, &expected, 1, LAB_F64);
}

void lab_expect_near(const char *name, const float *actual, const float *expected, size_t count,
                     double tolerance) {
    const size_t index =
        examine(&(question){LAB_ELEMENTS, name, actual, expected, count, LAB_F32, true, tolerance});
    if (index == count)
        return;
    // The last digits depend on the order of the sum, and say nothing about the mistake.
    char roughly[32];
    fail(roughly, (size_t)snprintf(roughly, sizeof roughly, "%.3g", fabs((double)actual[index])));
}

static bool fits_half(const void *number, lab_type type) {
    return lab_get(number, 0, type) ==
           lab_get(number, 0, (lab_type){type.bits / 2, type.kind, false});
}

void lab_suite_draws(const char *call, const void *actual, const void *expected, size_t count,
                     lab_type type) {
    // A suite gives every integer in 64 bits, which are too many to read.
    while (count == 1 && type.kind != LAB_FLOAT && type.bits > 8 && fits_half(actual, type) &&
           fits_half(expected, type))
        type.bits /= 2;
    const question asked = {
        count == 1 ? LAB_NUMBER : LAB_ELEMENTS, "result", actual, expected, count, type, false, 0};
    lab_record *const record = lab_shared_record();
    if (record->failed)
        return;
    lab_forget_inputs();
    record->input_count = 0;
    snprintf(record->call, sizeof record->call, "%s", call);
    const lab_comparison result = compare(&asked);
    record_picture(&asked, &result);
}

void lab_require(bool condition, const char *complaint, ...) {
    if (condition)
        return;
    lab_record *const record = lab_shared_record();
    char message[sizeof record->message] = "";
    va_list arguments;
    va_start(arguments, complaint);
    vsnprintf(message, sizeof message, complaint, arguments);
    va_end(arguments);
    if (lab_first_failure())
        memcpy(record->message, message, sizeof message);
    fail(message, strlen(message));
}

void lab_budget(const char *what, uint64_t used, uint64_t allowed) {
    lab_record *const record = lab_shared_record();
    if (used > allowed && !record->failed && lab_device) {
        record->is_over_budget = true;
        lab_device->list_spending(record->spending, sizeof record->spending, what);
    }
    lab_require(used <= allowed, "Over budget: %llu %s, and %llu %s allowed.",
                (unsigned long long)used, what, (unsigned long long)allowed,
                allowed == 1 ? "is" : "are");
}
