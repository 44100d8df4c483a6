// Scaled copies in any format, a tile of floats at a time. Only the multiplication is new here: the
// conversions before and after it are the chosen path's own.
#include "loops.h"

#include <core/scaled.h>

// finite_magnitude() of the largest of `n` reals, found among their bits so that it vectorises.
static float largest_float(const uint8_t *src, size_t n) {
    int32_t largest = 0;
    for (size_t i = 0; i < n; i++) {
        const int32_t size = (int32_t)finite_magnitude(load_real(src, BL_REAL_F32, i));
        largest = size > largest ? size : largest;
    }
    return bl_f32_from_bits((uint32_t)largest);
}

static float largest_half(const uint8_t *src, size_t n, bl_real type) {
    const int16_t infinity = type == BL_REAL_F16 ? 0x7C00 : 0x7F80;
    int16_t largest = 0;
    for (size_t i = 0; i < n; i++) {
        int16_t size;
        memcpy(&size, src + i * sizeof size, sizeof size);
        size &= INT16_MAX;
        size = (int16_t)(size < infinity ? size : 0);
        largest = (int16_t)(size > largest ? size : largest);
    }
    return load_real(&largest, type, 0);
}

void bl_portable_group_maxima(const bl_task *task) {
    for (size_t i = 0; i < task->n / task->group; i++) {
        const uint8_t *const src = task->src + i * task->src_group;
        ((float *)task->dst)[i] = task->type == BL_REAL_F32
                                      ? largest_float(src, task->group)
                                      : largest_half(src, task->group, task->type);
    }
}

static void from_floats(void *dst, const float *x, size_t n, bl_format format, bool saturate) {
    const bl_op op = has_integer_codes(format) ? BL_OP_TO_FIXED : BL_OP_ENCODE_NARROW;
    bl_task task = bl_encoding(op, dst, x, sizeof *x, n, format);
    task.scale = 1;
    task.saturate = saturate;
    bl_drive(bl_chosen_path(), &task);
}

static void to_floats(float *x, const void *src, size_t n, bl_format format) {
    const bl_op op = has_integer_codes(format) ? BL_OP_FROM_FIXED : BL_OP_DECODE_NARROW;
    bl_task task = bl_decoding(op, x, sizeof *x, src, n, format);
    task.scale = 1;
    bl_drive(bl_chosen_path(), &task);
}

static bl_format format_of_halves(bl_real type) {
    return type == BL_REAL_F16 ? BL_F16 : BL_BF16;
}

// Multiplies `n` elements of a task, from `first` on, by their scales or by the inverses of those.
BL_HOT void multiply(float *x, const bl_task *task, size_t first, size_t n, bool invert) {
    const size_t group = task->scale_group;
    const float *scale = task->scales + (task->first + first) / group;
    size_t end = group - (task->first + first) % group;
    for (size_t i = 0; i < n; end += group, scale++) {
        const float factor = invert ? scale_inverse(*scale) : *scale;
        for (; i < bl_smaller(end, n); i++)
            x[i] = bl_mul_f32(x[i], factor);
    }
}

void bl_portable_encode_scaled(const bl_task *task) {
    for (size_t first = 0; first < task->n; first += BL_TILE) {
        const bl_task tile =
            bl_task_part(task, first / BL_GROUP, bl_smaller(BL_TILE, task->n - first));
        float x[BL_TILE];
        if (task->type == BL_REAL_F32)
            memcpy(x, tile.src, tile.n * sizeof *x);
        else
            to_floats(x, tile.src, tile.n, format_of_halves(task->type));
        prefetch_ahead(tile.src, tile.n * real_size(task->type), task->fetching.far);
        multiply(x, task, first, tile.n, true);
        from_floats(tile.dst, x, tile.n, task->format, true);
    }
}

void bl_portable_decode_scaled(const bl_task *task) {
    for (size_t first = 0; first < task->n; first += BL_TILE) {
        const bl_task tile =
            bl_task_part(task, first / BL_GROUP, bl_smaller(BL_TILE, task->n - first));
        float x[BL_TILE];
        to_floats(x, tile.src, tile.n, task->format);
        multiply(x, task, first, tile.n, false);
        if (task->type == BL_REAL_F32)
            memcpy(tile.dst, x, tile.n * sizeof *x);
        else
            from_floats(tile.dst, x, tile.n, format_of_halves(task->type), false);
    }
}
