// Sums and largest magnitudes in plain C.
//
// A compiler may not reorder float arithmetic, so each float loop keeps several running values
// side by side, as a warp's lanes do, and combines them at the end.
#include "loops.h"

enum { LANES = 16 };

//! [sum]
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
//! [sum]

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

// Every comparison with NaN is false, so these two pass over it.
static float larger_f32(float best, float x) {
    return bl_abs_f32(x) > best ? bl_abs_f32(x) : best;
}

static double larger_f64(double best, double x) {
    return bl_abs_f64(x) > best ? bl_abs_f64(x) : best;
}

void bl_portable_absmax_f32(const bl_task *task) {
    const float *const src = (const float *)task->src;
    float lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= task->n; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = larger_f32(lanes[lane], src[i + lane]);
    float best = *(float *)task->dst;
    for (; i < task->n; i++)
        best = larger_f32(best, src[i]);
    for (size_t lane = 0; lane < LANES; lane++)
        best = larger_f32(best, lanes[lane]);
    *(float *)task->dst = best;
}

void bl_portable_absmax_f64(const bl_task *task) {
    const double *const src = (const double *)task->src;
    double lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= task->n; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = larger_f64(lanes[lane], src[i + lane]);
    double best = *(double *)task->dst;
    for (; i < task->n; i++)
        best = larger_f64(best, src[i]);
    for (size_t lane = 0; lane < LANES; lane++)
        best = larger_f64(best, lanes[lane]);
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
