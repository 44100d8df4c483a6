// Cases and verdicts.
#include "lab.h"
#include "record.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

// So many wrong cases are enough to tell one mistake from another.
enum { ENOUGH_FAILURES = 64 };

static char current_call[sizeof((lab_record *)0)->call];

void (*lab_release_device)(void);

void lab_case(const char *call, ...) {
    lab_release_memory();
    if (lab_release_device)
        lab_release_device();
    va_list arguments;
    va_start(arguments, call);
    vsnprintf(current_call, sizeof current_call, call, arguments);
    va_end(arguments);
    lab_record *const record = lab_shared_record();
    if (!record->failed) {
        memcpy(record->call, current_call, sizeof current_call);
        record->input_count = 0;
    }
}

// `first` is a multiple of 8, so that it starts a byte.
static void keep(lab_array *kept, const char *name, const void *elements, size_t count,
                 lab_type type, size_t first) {
    snprintf(kept->name, sizeof kept->name, "%s", name);
    kept->type = type;
    kept->count = count;
    kept->first = first;
    const size_t size = lab_size(count - first, type);
    if (size)
        memcpy(kept->bytes, (const uint8_t *)elements + lab_size(first, type),
               size < LAB_KEPT_BYTES ? size : LAB_KEPT_BYTES);
}

void lab_show(const char *name, const void *elements, size_t count, lab_type type) {
    lab_record *const record = lab_shared_record();
    if (!record->failed && record->input_count < LAB_MAX_INPUTS)
        keep(&record->inputs[record->input_count++], name, elements, count, type, 0);
}

// Fails the test. What was wrong goes into the fingerprint.
static void fail(const void *wrong, size_t size) {
    static int failures;
    lab_mix(current_call, strlen(current_call));
    lab_mix(wrong, size);
    if (++failures == 1)
        cr_expect_fail("%s is wrong", current_call);
    if (failures == ENOUGH_FAILURES)
        cr_assert_fail("and so are others");
}

// Records both arrays from the warp of elements in which they first differ.
static void picture(lab_picture kind, const char *name, const void *actual, const void *expected,
                    size_t count, lab_type type, size_t index, size_t wrong_count) {
    lab_record *const record = lab_shared_record();
    record->picture = kind;
    record->wrong_index = index;
    record->wrong_count = wrong_count;
    keep(&record->expected, name, expected, count, type, index / 32 * 32);
    keep(&record->actual, name, actual, count, type, index / 32 * 32);
}

static void compare(lab_picture kind, const char *name, const void *actual, const void *expected,
                    size_t count, lab_type type) {
    lab_check_memory();
    if (count == 0 || memcmp(actual, expected, lab_size(count, type)) == 0)
        return;
    if (lab_first_failure()) {
        size_t index = count - 1; // if only the spare bits differ
        size_t wrong_count = 0;
        for (size_t i = 0; i < count; i++)
            if (lab_get(actual, i, type) != lab_get(expected, i, type) && wrong_count++ == 0)
                index = i;
        picture(kind, name, actual, expected, count, type, index, wrong_count);
    }
    fail(actual, lab_size(count, type));
}

void lab_expect(const char *name, const void *actual, const void *expected, size_t count,
                lab_type type) {
    compare(LAB_ELEMENTS, name, actual, expected, count, type);
}

void lab_expect_lanes(const char *name, const void *actual, const void *expected, size_t count,
                      lab_type type) {
    compare(LAB_LANES, name, actual, expected, count, type);
}

void lab_expect_int(int64_t actual, int64_t expected, lab_type type) {
    lab_check_memory();
    if (actual == expected)
        return;
    type.msb_first = false;
    while (lab_get(&actual, 0, type) != actual || lab_get(&expected, 0, type) != expected)
        type.bits = type.bits < 8 ? 8 : type.bits < 16 ? 16 : type.bits < 32 ? 32 : 64;
    if (lab_first_failure())
        picture(LAB_NUMBER, "result", &actual, &expected, 1, type, 0, 1);
    fail(&actual, sizeof actual);
}

void lab_expect_f32(float actual, float expected) {
    compare(LAB_NUMBER, "result", &actual, &expected, 1, LAB_F32);
}

void lab_expect_f64(double actual, double expected) {
    compare(LAB_NUMBER, "result", &actual, &expected, 1, LAB_F64);
}

void lab_expect_near(const char *name, const float *actual, const float *expected, size_t count,
                     double tolerance) {
    lab_check_memory();
    size_t index = 0;
    size_t wrong_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!(fabs((double)actual[i] - expected[i]) <= tolerance) && wrong_count++ == 0)
            index = i;
    if (!wrong_count)
        return;
    if (lab_first_failure())
        picture(LAB_ELEMENTS, name, actual, expected, count, LAB_F32, index, wrong_count);
    // The last digits depend on the order of the sum, and say nothing about the mistake.
    char roughly[32];
    fail(roughly, (size_t)snprintf(roughly, sizeof roughly, "%.3g", fabs((double)actual[index])));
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
    lab_require(used <= allowed, "Over budget: %llu %s, and %llu %s allowed.",
                (unsigned long long)used, what, (unsigned long long)allowed,
                allowed == 1 ? "is" : "are");
}
