// The narrow floats in plain C. A format with no shortcut of its own goes by its description.
#include "loops.h"

#include <bitlane/half.h>
#include <bitlane/narrow.h>

BL_HOT void encode_by_magic(int32_t *codes, const float *x, size_t n, bl_format format) {
    for (size_t i = 0; i < n; i++)
        codes[i] = (int32_t)bl_narrow_encode_magic(x[i], bl_narrow_format(format));
}

// Each case makes the description a constant, which lets its loop vectorise.
static void encode_saturating(int32_t *codes, const float *x, size_t n, bl_format format) {
    switch (format) {
    case BL_F16: encode_by_magic(codes, x, n, BL_F16); break;
    case BL_E4M3: encode_by_magic(codes, x, n, BL_E4M3); break;
    case BL_E5M2: encode_by_magic(codes, x, n, BL_E5M2); break;
    case BL_E2M3: encode_by_magic(codes, x, n, BL_E2M3); break;
    case BL_E3M2: encode_by_magic(codes, x, n, BL_E3M2); break;
    case BL_E2M1: encode_by_magic(codes, x, n, BL_E2M1); break;
    case BL_BF16:
        for (size_t i = 0; i < n; i++)
            codes[i] = bl_bf16_saturate_f32(x[i]);
        break;
    default:
        for (size_t i = 0; i < n; i++)
            codes[i] = (int32_t)bl_narrow_encode(x[i], bl_narrow_format(format));
    }
}

static void encode_nonsaturating(int32_t *codes, const float *x, size_t n, bl_format format) {
    // The two agree unless something overflows, and then it has the largest code.
    const bl_narrow narrow = bl_narrow_format(format);
    encode_saturating(codes, x, n, format);
    for (size_t i = 0; i < n; i++)
        if (narrow.is_scale ||
            ((uint32_t)codes[i] & bl_narrow_nan_code(narrow)) == bl_narrow_max_code(narrow))
            codes[i] = (int32_t)bl_narrow_encode_nonsaturating(x[i], narrow);
}

void bl_portable_encode_narrow(const bl_task *task) {
    for (size_t first = 0; first < task->n; first += BL_TILE) {
        const float *const x = (const float *)task->src + first;
        const size_t n = bl_smaller(BL_TILE, task->n - first);
        int32_t codes[BL_TILE];
        if (task->saturate)
            encode_saturating(codes, x, n, task->format);
        else
            encode_nonsaturating(codes, x, n, task->format);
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
    // Where there are more elements than codes, decode each code once.
    float table[256];
    const uint32_t code_count = UINT32_C(1) << task->field.bits;
    const bool has_table = code_count <= 256 && code_count < task->n;
    for (uint32_t code = 0; has_table && code < code_count; code++)
        table[code] = bl_narrow_decode(code, narrow);

    for (size_t first = 0; first < task->n; first += BL_TILE) {
        float *const x = (float *)task->dst + first;
        const size_t n = bl_smaller(BL_TILE, task->n - first);
        int32_t codes[BL_TILE];
        bl_load_tile(task, first, codes, n);
        if (has_table)
            for (size_t i = 0; i < n; i++)
                x[i] = table[codes[i]];
        else if (task->format == BL_BF16)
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
