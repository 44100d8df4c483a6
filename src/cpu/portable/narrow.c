// The narrow floats in plain C. A format with no shortcut of its own goes by its description.
#include "loops.h"

#include <bitlane/half.h>
#include <bitlane/narrow.h>

void bl_portable_encode_narrow(const bl_task *task) {
    const bl_task how = *task; // No store can change a copy, so the loops may vectorise.
    const bl_narrow narrow = bl_narrow_format(how.format);
    for (size_t first = 0; first < how.n; first += BL_TILE) {
        const float *const x = (const float *)how.src + first;
        const size_t n = bl_smaller(BL_TILE, how.n - first);
        int32_t codes[BL_TILE];
        if (how.format == BL_BF16)
            for (size_t i = 0; i < n; i++)
                codes[i] = how.saturate ? bl_bf16_saturate_f32(x[i]) : bl_bf16_from_f32(x[i]);
        else if (how.format == BL_F16 && !how.saturate)
            for (size_t i = 0; i < n; i++)
                codes[i] = bl_f16_from_f32(x[i]);
        else if (narrow.exponent_bits <= 5 && how.saturate)
            for (size_t i = 0; i < n; i++)
                codes[i] = (int32_t)bl_narrow_encode_magic(x[i], narrow);
        else
            for (size_t i = 0; i < n; i++)
                codes[i] = (int32_t)(how.saturate ? bl_narrow_encode(x[i], narrow)
                                                  : bl_narrow_encode_nonsaturating(x[i], narrow));
        bl_store_tile(task, first, codes, n);
    }
}

void bl_portable_encode_stochastic(const bl_task *task) {
    const bl_narrow narrow = bl_narrow_format(task->format);
    for (size_t first = 0; first < task->n; first += BL_TILE) {
        const float *const x = (const float *)task->src + first;
        const uint32_t *const random = task->random + first;
        const size_t n = bl_smaller(BL_TILE, task->n - first);
        int32_t codes[BL_TILE];
        for (size_t i = 0; i < n; i++)
            codes[i] = (int32_t)bl_narrow_encode_stochastic(x[i], narrow, random[i]);
        bl_store_tile(task, first, codes, n);
    }
}

void bl_portable_decode_narrow(const bl_task *task) {
    const bl_narrow narrow = bl_narrow_format(task->format);
    for (size_t first = 0; first < task->n; first += BL_TILE) {
        float *const x = (float *)task->dst + first;
        const size_t n = bl_smaller(BL_TILE, task->n - first);
        int32_t codes[BL_TILE];
        bl_load_tile(task, first, codes, n);
        if (task->format == BL_BF16)
            for (size_t i = 0; i < n; i++)
                x[i] = bl_bf16_to_f32((uint16_t)codes[i]);
        else if (task->format == BL_F16)
            for (size_t i = 0; i < n; i++)
                x[i] = bl_f16_to_f32((uint16_t)codes[i]);
        else
            for (size_t i = 0; i < n; i++)
                x[i] = bl_narrow_decode((uint32_t)codes[i], narrow);
    }
}
