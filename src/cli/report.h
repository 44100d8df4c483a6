// The table that quantize and dequantize print as they go, a line for each tensor.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "findings.h"

typedef struct report {
    bool has_errors; // Whether there are columns for them.
    int name_width;
    size_t converted, carried;
    uint64_t before, after;
    findings found;
    double start;
    bool has_matrices;        // Among the converted.
    size_t harmed_vectors;    // 1-D tensors that a model would rather have kept,
    const char *first_harmed; // and the name of one.
} report;

// The width of a column for these tensors' names.
int name_width(const model *contents);

// Prints text, then spaces up to `width` characters.
void print_padded(const char *text, int width);

// Prints a line on standard error, in its place among the table's.
PRINTF_LIKE(1) void warn(const char *format, ...);

// Prints the heading.
void report_begin(report *table, const model *contents, bool has_errors);

// Prints a tensor's line, and warns on standard error of values that the format could not hold.
void report_converted(report *table, const tensor *source, const tensor *target,
                      const findings *found, double seconds);
void report_carried(report *table, const tensor *source, const char *reason);

// Prints the totals.
void report_end(const report *table);

// Warns if the tensors look like a model's, and its norms or biases were quantised.
void warn_of_vectors(const report *table);

#endif
