#include "codec.h"

#include "gpu.h"
#include "number.h"

#include <bitlane/array.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t gpu_lock = PTHREAD_MUTEX_INITIALIZER;

// The library scales integers itself. For floats, that is left to us.
static bool needs_scaling(coding how) {
    return bl_describe(how.format)->kind != BL_KIND_INTEGER && how.scale != 1;
}

bool encode(device on, void *dst, const float *src, float *scratch, size_t n, coding how) {
    if (needs_scaling(how)) {
        for (size_t i = 0; i < n; i++)
            scratch[i] = src[i] / how.scale;
        src = scratch;
    }
    if (on == DEVICE_GPU) {
        pthread_mutex_lock(&gpu_lock);
        const bool ok = gpu_encode(dst, src, n, how);
        pthread_mutex_unlock(&gpu_lock);
        return ok;
    }
    return library_ok(bl_describe(how.format)->kind == BL_KIND_INTEGER
                          ? bl_quantize_linear(dst, src, n, how.format, how.scale, 0)
                          : bl_encode(dst, src, n, how.format));
}

bool decode(device on, float *dst, const void *src, size_t n, coding how) {
    bool ok = false;
    if (on == DEVICE_GPU) {
        pthread_mutex_lock(&gpu_lock);
        ok = gpu_decode(dst, src, n, how);
        pthread_mutex_unlock(&gpu_lock);
    } else {
        ok = library_ok(bl_describe(how.format)->kind == BL_KIND_INTEGER
                            ? bl_dequantize_linear(dst, src, n, how.format, how.scale, 0)
                            : bl_decode(dst, src, n, how.format));
    }
    if (ok && needs_scaling(how))
        for (size_t i = 0; i < n; i++)
            dst[i] *= how.scale;
    return ok;
}

// Every encoder saturates, so the largest float comes back as the format's largest value.
float largest_value(bl_format format) {
    const size_t n = (size_t)bl_describe(format)->block_elements;
    const coding unscaled = {format, 1};
    float *values = allocate(2 * n, sizeof *values);
    void *stored = allocate(bl_encoded_size(n, format), 1);
    values[0] = FLT_MAX;
    encode(DEVICE_CPU, stored, values, values + n, n, unscaled);
    decode(DEVICE_CPU, values, stored, n, unscaled);
    const float largest = values[0];
    free(stored);
    free(values);
    return largest;
}

float fitting_scale(bl_format format, float magnitude) {
    if (magnitude == 0)
        return 1;
    const float largest = largest_value(format);
    const float scale = fmaxf(magnitude / largest, FLT_MIN);
    return isinf(scale * largest) ? nextafterf(scale, 0) : scale; // The quotient had rounded up.
}

bool parse_scale(float *scale, const char *text) {
    number parsed;
    if (!parse_number(&parsed, text))
        return FAIL_IN("--scale");
    *scale = parsed.single;
    return (isfinite(*scale) && *scale > 0) ||
           FAIL("--scale must be a positive number within a float's range, not '%s'",
                printable(text).text);
}

bool takes_scale(const bl_format_info *format) {
    return format->kind != BL_KIND_BLOCK ||
           FAIL("%s keeps a scale in each block, so it takes no --scale", format->name);
}
