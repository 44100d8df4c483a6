// What a pass over a tensor learns: how large its values are, and how well they were stored.
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "model.h"

// Values of one kind that deserve a warning.
typedef struct oddity {
    uint64_t count;
    uint64_t first_index;
    float first_value;
} oddity;

typedef struct findings {
    float magnitude; // The largest that is finite.
    uint64_t compared;
    uint64_t vanished; // Values in range that were not 0, and became 0.
    double squared_error, max_error;
    oddity not_finite, out_of_range;
} findings;

// The values that a coding stores without saturating.
typedef struct range {
    float low, high;
} range;

range range_of(coding how);

void find_magnitude(findings *found, const float *values, size_t n);

// The same, and compares the values with what they decode to. values[0] is element `first` of its
// tensor.
void find_errors(findings *found, const float *values, const float *decoded, size_t n,
                 uint64_t first, range fits);

void merge_findings(findings *total, const findings *part);

#endif
