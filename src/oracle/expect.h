/* Assertions whose message gives the call with its input, what it should be, and what it is. */
#ifndef BITLANE_ORACLE_EXPECT_H
#define BITLANE_ORACLE_EXPECT_H

#include "numbers.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct words {
    char text[700];
} words;

__attribute__((format(printf, 1, 2))) static inline words in_words(const char *format, ...) {
    words w;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(w.text, sizeof w.text, format, arguments);
    va_end(arguments);
    return w;
}

/* In hex, at most 40 bytes from `start` on. */
static inline words bytes_in_words(const void *bytes, size_t start, size_t size) {
    words w = {""};
    for (size_t i = 0; start + i < size && i < 40; i++)
        snprintf(w.text + 3 * i, 4, " %02x", ((const uint8_t *)bytes)[start + i]);
    return w;
}

/* Under a student's header, the lab's kit also draws each failure. */
#ifdef LAB_KIT
#include <lab/kit/type.h>
#define DRAW_FAILURE lab_suite_draws
#else
#define DRAW_FAILURE(...) (void)0
#endif

static inline void fail_bytes(const void *actual, const void *expected, size_t size, words what) {
    DRAW_FAILURE(what.text, actual, expected, size, LAB_BYTES);
    size_t start = 0;
    while (start + 32 < size &&
           memcmp((const uint8_t *)actual + start, (const uint8_t *)expected + start, 32) == 0)
        start += 32;
    cr_assert_fail("%s: from byte %zu, expected%s but got%s", what.text, start,
                   bytes_in_words(expected, start, size).text,
                   bytes_in_words(actual, start, size).text);
}

/* `./lab debug` counts the expectations that are met, to stop just after the last. */
#ifdef LAB_ALONE
void lab_suite_passes(void);
#define EXPECT_PASSED() lab_suite_passes()
#else
#define EXPECT_PASSED() (void)0
#endif

/* The last arguments are printf's, and name the call. They are evaluated only on a failure. */
#define EXPECT_INT(actual, expected, ...)                                                          \
    do {                                                                                           \
        const long long got_ = (long long)(actual), want_ = (long long)(expected);                 \
        if (got_ != want_) {                                                                       \
            DRAW_FAILURE(in_words(__VA_ARGS__).text, &got_, &want_, 1, LAB_I64);                   \
            cr_assert_fail("%s: expected %lld but got %lld", in_words(__VA_ARGS__).text, want_,    \
                           got_);                                                                  \
        }                                                                                          \
        EXPECT_PASSED();                                                                           \
    } while (0)

#define EXPECT_HEX(actual, expected, ...)                                                          \
    do {                                                                                           \
        const unsigned long long got_ = (actual), want_ = (expected);                              \
        if (got_ != want_) {                                                                       \
            DRAW_FAILURE(in_words(__VA_ARGS__).text, &got_, &want_, 1, lab_hex(64));               \
            cr_assert_fail("%s: expected 0x%llx but got 0x%llx", in_words(__VA_ARGS__).text,       \
                           want_, got_);                                                           \
        }                                                                                          \
        EXPECT_PASSED();                                                                           \
    } while (0)

/* For floats and doubles. It tells -0 from 0, and takes any NaN for another. */
#define EXPECT_REAL(actual, expected, ...)                                                         \
    do {                                                                                           \
        const double got_ = (actual), want_ = (expected);                                          \
        if (!same_double(got_, want_)) {                                                           \
            DRAW_FAILURE(in_words(__VA_ARGS__).text, &got_, &want_, 1, LAB_F64);                   \
            cr_assert_fail("%s: expected %.17g but got %.17g", in_words(__VA_ARGS__).text, want_,  \
                           got_);                                                                  \
        }                                                                                          \
        EXPECT_PASSED();                                                                           \
    } while (0)

#define EXPECT_BYTES(actual, expected, size, ...)                                                  \
    do {                                                                                           \
        if (memcmp(actual, expected, size) != 0)                                                   \
            fail_bytes(actual, expected, size, in_words(__VA_ARGS__));                             \
        EXPECT_PASSED();                                                                           \
    } while (0)

/* For the launchers in a kernels.cu, which return null or the reason for a failure. */
static inline void expect_launch(const char *failure) {
    cr_assert(!failure, "%s", failure ? failure : "");
}

#endif
