// How scaled copies are checked and timed.
#ifndef BITLANE_BENCH_GPU_SCALED_H
#define BITLANE_BENCH_GPU_SCALED_H

#include "harness.h"

// As many whole groups as ELEMENTS has room for. An `operation` stores their codes, which are whole
// bytes, and straight after those their scales.
typedef struct scaled_job {
    bl_real type;
    bl_format format;
    size_t group;
} scaled_job;

// Such as "bf16 to e4m3 in groups of 128".
std::string encoding_name(scaled_job job);

// Fills `source` with seeded values.
void fill_with_reals(bl_real type);

operation scaled_encoder(scaled_job job);

// Checks `on_gpu` against the CPU, then returns the GB/s that it reads and writes. A peer's own
// rounding may change the share `may_differ` of the codes, and the last bits of the scales.
double measure_encoding(scaled_job job, const operation &on_gpu, double may_differ = 0);

#endif
