/* The checks from which the array cases are made. Each fails the test at the first difference. */
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "backend.h"
#include "numbers.h"

#include <criterion/criterion.h>

/*
 * The call, on these host arrays, writes `expected` and nothing else. For ENCODE_SCALED, here and
 * below, `extra` is the scales that it should write.
 */
void check_output(call c, const void *src, const void *extra, const void *expected);

/* Runs the call and copies out what it wrote, for a test that judges the output itself. */
void fetch_output(call c, const void *src, const void *extra, void *output);

/* As check_output(), where the oracle says what to expect. */
void check_model(call c, const void *src, const void *extra);

/* As check_model(), on seeded inputs, both aligned and not. */
void check_seeded(call c);

/* As check_seeded(), with a length for which the call reads and writes about this many bytes. */
void check_moving(call c, size_t bytes);

/* As check_seeded(), with enough elements for many tiles or thread blocks. */
void check_long(call c);

/*
 * As check_seeded(), for every length from 0 to c.n at every misalignment of each array, against
 * guard pages. BITLANE_TEST_STRIDE=k in the environment runs only every kth of these trials.
 */
void check_every_length(call c);

/* The call's results are the same in each rounding mode and with flush-to-zero, which it keeps. */
void check_float_modes(call c);

/* Each bad argument that the call could have gives the right status, and nothing is written. */
void check_refusals(call c);

/* The call is right on both sides of element 2^32. */
void check_huge(call c);

/* Runs `check` on a typical call of each function that the back end has, in each of its formats. */
void for_each_function_and_format(void (*check)(call));

#endif
