// Conversions between floating and fixed point in plain C.
#include "loops.h"

void bl_portable_to_fixed(const bl_task *task) {
    const bl_task how = *task; // No store can change a copy, so the loops may vectorise.
    for (size_t first = 0; first < how.n; first += BL_TILE) {
        const float *const x = (const float *)how.src + first;
        const size_t n = bl_smaller(BL_TILE, how.n - first);
        int32_t q[BL_TILE];
        if (how.divide)
            for (size_t i = 0; i < n; i++)
                q[i] = bl_linear_from_f32(x[i], how.scale, how.zero_point, how.range);
        else
            for (size_t i = 0; i < n; i++)
                q[i] = bl_fixed_from_f32(x[i], how.scale, how.range);
        bl_store_tile(task, first, q, n);
    }
}

void bl_portable_to_fixed_f64(const bl_task *task) {
    const bl_task how = *task;
    for (size_t first = 0; first < how.n; first += BL_TILE) {
        const double *const x = (const double *)how.src + first;
        const size_t n = bl_smaller(BL_TILE, how.n - first);
        int32_t q[BL_TILE];
        for (size_t i = 0; i < n; i++)
            q[i] = bl_fixed_from_f64(x[i], how.scale_f64, how.range);
        bl_store_tile(task, first, q, n);
    }
}

void bl_portable_from_fixed(const bl_task *task) {
    const bl_task how = *task;
    for (size_t first = 0; first < how.n; first += BL_TILE) {
        float *const x = (float *)how.dst + first;
        const size_t n = bl_smaller(BL_TILE, how.n - first);
        int32_t q[BL_TILE];
        bl_load_tile(task, first, q, n);
        for (size_t i = 0; i < n; i++)
            x[i] = bl_linear_to_f32(q[i], how.scale, how.zero_point);
    }
}

void bl_portable_from_fixed_f64(const bl_task *task) {
    const bl_task how = *task;
    for (size_t first = 0; first < how.n; first += BL_TILE) {
        double *const x = (double *)how.dst + first;
        const size_t n = bl_smaller(BL_TILE, how.n - first);
        int32_t q[BL_TILE];
        bl_load_tile(task, first, q, n);
        for (size_t i = 0; i < n; i++)
            x[i] = bl_fixed_to_f64(q[i], how.scale_f64);
    }
}
