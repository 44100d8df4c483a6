// Sums and largest magnitudes in plain C.
//
// A compiler may not reorder float arithmetic, so each float sum keeps several running values
// side by side, as a warp's lanes do, and combines them at the end.
#include "loops.h"

#include <bitlane/blocks.h>

enum { LANES = 16 };

void bl_portable_sum_f32(const bl_task *task) {
    const float *const src = (const float *)task->src;
    float lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= task->n; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += src[i + lane];
    float sum = 0;
    for (; i < task->n; i++)
        sum += src[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    *(float *)task->dst += sum;
}

void bl_portable_sum_f64(const bl_task *task) {
    const double *const src = (const double *)task->src;
    double lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= task->n; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += src[i + lane];
    double sum = 0;
    for (; i < task->n; i++)
        sum += src[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    *(double *)task->dst += sum;
}

void bl_portable_sum_i64(const bl_task *task) {
    const uint64_t *const src = (const uint64_t *)task->src; // Unsigned, so that it may wrap.
    uint64_t sum = 0;
    for (size_t i = 0; i < task->n; i++)
        sum += src[i];
    *(uint64_t *)task->dst += sum;
}

void bl_portable_absmax_f32(const bl_task *task) {
    float *const best = (float *)task->dst;
    *best = bl_extreme(*best, bl_largest_magnitude((const float *)task->src, task->n));
}

void bl_portable_absmax_f64(const bl_task *task) {
    const double *const src = (const double *)task->src;
    double best = *(double *)task->dst;
    // Every comparison with NaN is false, so it is passed over.
    for (size_t i = 0; i < task->n; i++)
        best = bl_abs_f64(src[i]) > best ? bl_abs_f64(src[i]) : best;
    *(double *)task->dst = best;
}

void bl_portable_absmax_i64(const bl_task *task) {
    const int64_t *const src = (const int64_t *)task->src;
    uint64_t best = *(uint64_t *)task->dst;
    for (size_t i = 0; i < task->n; i++) {
        const uint64_t size = src[i] < 0 ? -(uint64_t)src[i] : (uint64_t)src[i];
        best = size > best ? size : best;
    }
    *(uint64_t *)task->dst = best;
}
