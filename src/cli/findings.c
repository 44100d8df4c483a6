#include "findings.h"

#include "codec.h"

#include <bitlane/array.h>
#include <float.h>
#include <math.h>

enum { TILE = 2048 }; // Elements whose errors fit in the first-level cache.

range range_of(coding how) {
    const bl_format_info *info = bl_describe(how.format);
    const double largest = largest_value(how.format);
    const bool is_integer = info->kind == BL_KIND_INTEGER;
    // An integer takes all that rounds to it. A float gets room for the rounding of the scale.
    const double margin = is_integer ? 0.5 : largest * FLT_EPSILON;
    const double high = largest + margin;
    const double low =
        is_integer ? (info->is_signed ? -high - 1 : -margin) : (info->is_signed ? -high : 0);
    return (range){(float)fmax(low * how.scale, -FLT_MAX), (float)fmin(high * how.scale, FLT_MAX)};
}

void find_magnitude(findings *found, const float *values, size_t n) {
    bl_absmax_f32(&found->magnitude, values, n);
    if (isfinite(found->magnitude))
        return;
    found->magnitude = 0;
    for (size_t i = 0; i < n; i++)
        if (isfinite(values[i]))
            found->magnitude = fmaxf(found->magnitude, fabsf(values[i]));
}

static void merge_oddity(oddity *total, oddity part) {
    const uint64_t count = total->count + part.count;
    if (part.count > 0 && (total->count == 0 || part.first_index < total->first_index))
        *total = part;
    total->count = count;
}

// The common case, in loops that vectorise. False if any value is out of range or not finite.
static bool find_ordinary_errors(findings *found, const float *values, const float *decoded,
                                 size_t n, range fits) {
    float errors[TILE];
    int ordinary = 1;
    unsigned vanished = 0;
    for (size_t i = 0; i < n; i++) {
        ordinary &= (values[i] >= fits.low) & (values[i] <= fits.high);
        vanished += (unsigned)((values[i] != 0) & (decoded[i] == 0));
        errors[i] = values[i] - decoded[i];
    }
    float max = 0;
    float sum = 0;
    bl_absmax_f32(&max, errors, n);
    // As shares of the largest, the squares neither overflow nor vanish.
    const float unit = fmaxf(max, FLT_MIN);
    const float inverse = 1 / unit;
    for (size_t i = 0; i < n; i++)
        errors[i] = (errors[i] * inverse) * (errors[i] * inverse);
    bl_sum_f32(&sum, errors, n);
    if (!ordinary || !isfinite(sum))
        return false;
    *found = (findings){.compared = n,
                        .vanished = vanished,
                        .squared_error = (double)sum * unit * unit,
                        .max_error = max};
    return true;
}

static void find_any_errors(findings *found, const float *values, const float *decoded, size_t n,
                            uint64_t first, range fits) {
    for (size_t i = 0; i < n; i++) {
        const oddity this_one = {1, first + i, values[i]};
        if (!isfinite(values[i])) {
            merge_oddity(&found->not_finite, this_one);
            continue;
        }
        if (values[i] < fits.low || values[i] > fits.high || !isfinite(decoded[i]))
            merge_oddity(&found->out_of_range, this_one);
        else
            found->vanished += values[i] != 0 && decoded[i] == 0;
        const double error = fabs((double)values[i] - decoded[i]);
        found->compared++;
        found->squared_error += error * error;
        found->max_error = error > found->max_error ? error : found->max_error;
    }
}

void find_errors(findings *found, const float *values, const float *decoded, size_t n,
                 uint64_t first, range fits) {
    for (size_t at = 0; at < n; at += TILE) {
        const size_t count = n - at < TILE ? n - at : TILE;
        findings part = {0};
        if (!find_ordinary_errors(&part, values + at, decoded + at, count, fits))
            find_any_errors(&part, values + at, decoded + at, count, first + at, fits);
        find_magnitude(&part, values + at, count);
        merge_findings(found, &part);
    }
}

void merge_findings(findings *total, const findings *part) {
    total->magnitude = fmaxf(total->magnitude, part->magnitude);
    total->compared += part->compared;
    total->vanished += part->vanished;
    total->squared_error += part->squared_error;
    total->max_error = fmax(total->max_error, part->max_error);
    merge_oddity(&total->not_finite, part->not_finite);
    merge_oddity(&total->out_of_range, part->out_of_range);
}
