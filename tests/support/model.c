/* What each array function should write, one element at a time from the scalar oracles. */
#include "trial.h"

#include "model_fixed.h"
#include "model_narrow.h"
#include "model_stream.h"

#include <stdlib.h>

static void model_packing(call c, uint8_t *dst, const uint8_t *src) {
    for (size_t i = 0; i < c.n; i++) {
        if (c.op == PACK)
            model_set(dst, i, c.field, src[i]);
        else
            dst[i] = (uint8_t)model_get(src, i, c.field);
    }
}

static void model_integers(call c, void *dst, const void *src) {
    const bl_field field = field_of(c.format);
    const int low = model_min(field.bits, field.is_signed);
    const int high = model_max(field.bits, field.is_signed);
    const float *const x = src;
    float *const y = dst;
    for (size_t i = 0; i < c.n; i++) {
        int q = content_of(c, SRC) == FORMATTED ? model_get(src, i, field) : 0;
        switch (c.op) {
        case TO_FIXED: q = model_saturate(x[i] * c.scale, low, high); break;
        case TO_FIXED_F64:
            q = model_saturate(((const double *)src)[i] * c.scale_f64, low, high);
            break;
        case TO_NORMALIZED: q = model_saturate(x[i] * (float)high, low ? -high : 0, high); break;
        case QUANTIZE_LINEAR: q = model_quantize(x[i], c.scale, c.zero_point, low, high); break;
        case FROM_FIXED: y[i] = (float)q * c.scale; break;
        case FROM_FIXED_F64: ((double *)dst)[i] = q * c.scale_f64; break;
        case FROM_NORMALIZED: y[i] = (float)q * (1 / (float)high); break;
        default: y[i] = (float)(q - c.zero_point) * c.scale; break;
        }
        if (content_of(c, DST) == FORMATTED)
            model_set(dst, i, field, q);
    }
}

/* Sums go from first to last, so the inputs must be such that the order cannot matter. */
static void model_reduction(call c, void *result, const void *src) {
    double real = 0;
    uint64_t whole = 0;
    for (size_t i = 0; i < c.n; i++) {
        if (content_of(c, SRC) == INT64S) {
            const int64_t x = ((const int64_t *)src)[i];
            const uint64_t magnitude = x < 0 ? -(uint64_t)x : (uint64_t)x;
            if (c.op == SUM_I64)
                whole += (uint64_t)x;
            else if (magnitude > whole)
                whole = magnitude;
        } else {
            const double x =
                content_of(c, SRC) == FLOATS ? ((const float *)src)[i] : ((const double *)src)[i];
            if (c.op == SUM_F32 || c.op == SUM_F64)
                real += x;
            else if (fabs(x) > real)
                real = fabs(x);
        }
    }
    switch (content_of(c, DST)) {
    case FLOATS: *(float *)result = (float)real; break;
    case DOUBLES: *(double *)result = real; break;
    default: *(uint64_t *)result = whole; break;
    }
}

static void model_narrow(call c, void *dst, const void *src, const uint32_t *random) {
    const narrow_model narrow = narrow_of(c.format), *const m = &narrow;
    const bl_field field = field_of(c.format);
    const float *const x = src;
    for (size_t i = 0; i < c.n; i++) {
        if (c.op == DECODE)
            ((float *)dst)[i] = model_narrow_decode(m, (uint32_t)model_get(src, i, field));
        else if (c.op == ENCODE_STOCHASTIC)
            model_set(dst, i, field, (int)model_narrow_encode_stochastic(m, x[i], random[i]));
        else
            model_set(dst, i, field, (int)model_narrow_encode(m, x[i], c.op == ENCODE));
    }
}

static void model_blocks(call c, void *dst, const void *src) {
    const size_t bytes = (size_t)facts_of(c.format)->block_bytes, length = block_length(c.format);
    for (size_t b = 0; b < c.n / length; b++) {
        if (c.op == ENCODE)
            expected_block((uint8_t *)dst + b * bytes, (const float *)src + b * length, c.format);
        else
            expected_values((float *)dst + b * length, (const uint8_t *)src + b * bytes, c.format);
    }
}

float model_get_real(const void *reals, size_t i, bl_real type) {
    if (type == BL_REAL_F32)
        return ((const float *)reals)[i];
    return model_narrow_decode(narrow_model_of(type == BL_REAL_F16 ? BL_F16 : BL_BF16),
                               ((const uint16_t *)reals)[i]);
}

void model_set_real(void *reals, size_t i, bl_real type, float x) {
    if (type == BL_REAL_F32)
        ((float *)reals)[i] = x;
    else
        ((uint16_t *)reals)[i] = (uint16_t)model_narrow_encode(
            narrow_model_of(type == BL_REAL_F16 ? BL_F16 : BL_BF16), x, false);
}

float *model_scales(call c, const void *src) {
    float *const scales = allocate(size_of(c, EXTRA));
    for (size_t g = 0, group = group_of(c); g * group < c.n; g++) {
        float largest = 0;
        for (size_t i = g * group; i < (g + 1) * group; i++) {
            const float x = model_get_real(src, i, c.type);
            if (isfinite(x))
                largest = fmaxf(largest, fabsf(x));
        }
        const float scale = largest / largest_of(c.format);
        scales[g] = largest > 0 && isinf(1 / scale) ? 0x1p-127F : scale;
    }
    return scales;
}

static void model_scaled(call c, void *dst, const void *src, const float *scales) {
    const bool is_integer = facts_of(c.format)->kind == BL_KIND_INTEGER;
    const narrow_model m = is_integer ? (narrow_model){0} : narrow_of(c.format);
    const bl_field field = field_of(c.format);
    for (size_t i = 0, group = group_of(c); i < c.n; i++) {
        const float scale = scales[i / group];
        if (c.op == DECODE_SCALED) {
            const int q = model_get(src, i, field);
            const float value = is_integer ? (float)q : model_narrow_decode(&m, (uint32_t)q);
            model_set_real(dst, i, c.type, value * scale);
            continue;
        }
        const float x = model_get_real(src, i, c.type) * (scale > 0 ? 1 / scale : 1);
        model_set(dst, i, field,
                  is_integer
                      ? model_saturate(x, model_min(field.bits, true), model_max(field.bits, true))
                      : (int)model_narrow_encode(&m, x, true));
    }
}

interval *model_bounds(call c, const void *src, const void *extra) {
    if (!is_product(c))
        return NULL;
    const call row = {DECODE, c.row, .format = c.format};
    const call vectors = {DECODE, batch_of(c) * c.row, .format = BL_Q8_0};
    float *const w = allocate(size_of(row, DST));
    float *const x = allocate(size_of(vectors, DST));
    interval *const bounds = allocate(batch_of(c) * c.n * sizeof *bounds);
    model_blocks(vectors, x, extra);
    for (size_t r = 0; r < c.n; r++) {
        model_blocks(row, w, (const uint8_t *)src + r * size_of(row, SRC));
        for (size_t v = 0; v < batch_of(c); v++) {
            double dot = 0, magnitudes = 0;
            for (size_t j = 0; j < c.row; j++) {
                dot += (double)w[j] * x[v * c.row + j];
                magnitudes += fabs((double)w[j] * x[v * c.row + j]);
            }
            const double error = ((double)c.row / 32 + 4) * 0x1p-24 * magnitudes;
            bounds[v * c.n + r] =
                isfinite(dot) ? (interval){dot - error, dot + error} : (interval){NAN, NAN};
        }
    }
    free(w);
    free(x);
    return bounds;
}

float *middles_of(call c, const interval *bounds) {
    float *const y = allocate(size_of(c, DST));
    for (size_t i = 0; i < batch_of(c) * c.n; i++)
        y[i] = (float)((bounds[i].low + bounds[i].high) / 2);
    return y;
}

void *model_output(call c, const void *src, const void *extra) {
    if (is_product(c)) {
        interval *const bounds = model_bounds(c, src, extra);
        float *const y = middles_of(c, bounds);
        free(bounds);
        return y;
    }
    void *const dst = memset(allocate(size_of(c, DST)), 0, size_of(c, DST));
    if (c.op == PACK || c.op == UNPACK) {
        model_packing(c, dst, src);
    } else if (c.op == COPY || c.op == COPY_STRUCTS) {
        memcpy(dst, src, size_of(c, DST));
    } else if (is_reduction(c)) {
        model_reduction(c, dst, src);
    } else if (is_scaled(c)) {
        model_scaled(c, dst, src, extra);
    } else if (facts_of(c.format)->kind == BL_KIND_INTEGER) {
        model_integers(c, dst, src);
    } else if (facts_of(c.format)->kind == BL_KIND_BLOCK) {
        model_blocks(c, dst, src);
    } else {
        model_narrow(c, dst, src, extra);
    }
    return dst;
}
