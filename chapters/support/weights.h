/* Generated stand-ins for a model's weights, and how far a format moves them. */
#ifndef BITLANE_WEIGHTS_H
#define BITLANE_WEIGHTS_H

#include <bitlane/array.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WEIGHTS = 1 << 16 };

/* The same WEIGHTS values on every machine: a bell curve about 0, with a standard deviation of
 * 0.02. With `outliers`, one in 500 is made ten times as large. The array is static. */
const float *example_weights(bool outliers);

/* Values in a format, in memory that a kernel may use. */
const void *example_encoded(const float *values, size_t n, bl_format format);

/* The root mean square of `actual - exact`, as a percentage of that of `exact`. */
double error_percent(const float *actual, const float *exact, size_t n);

/* That error after a trip through a block format. */
double block_error(const float *weights, bl_format format);

/* The same for a signed integer format, when each `group` of weights has the gain that takes its
 * largest magnitude to the largest integer. */
double integer_error(const float *weights, bl_format format, size_t group);

#ifdef __cplusplus
}
#endif

#endif
