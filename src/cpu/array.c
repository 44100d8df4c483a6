// The public array functions. Each checks its arguments, describes its work as a task, and runs it.
#include "scaled.h"
#include "task.h"

#include <bitlane/array.h>
#include <core/check.h>
#include <core/float_state.h>

static bl_status run(bl_task *task) {
    bl_run(task);
    return BL_OK;
}

// Packing and copying

static bl_status move_bytes(bl_op op, void *dst, const void *src, size_t n, bl_field field) {
    const size_t packed_group = bl_packed_size(BL_GROUP, field);
    bl_task task = {.op = field.bits == 8 ? BL_OP_COPY : op,
                    .dst = dst,
                    .src = src,
                    .n = n,
                    .group = BL_GROUP,
                    .dst_group = op == BL_OP_PACK ? packed_group : BL_GROUP,
                    .src_group = op == BL_OP_PACK ? BL_GROUP : packed_group,
                    .field = field};
    return run(&task);
}

bl_status bl_pack(void *dst, const void *bytes, size_t n, bl_field field) {
    const bl_status status = check_packing(dst, bytes, n, field);
    return status != BL_OK ? status : move_bytes(BL_OP_PACK, dst, bytes, n, field);
}

bl_status bl_unpack(void *bytes, const void *src, size_t n, bl_field field) {
    const bl_status status = check_packing(src, bytes, n, field);
    return status != BL_OK ? status : move_bytes(BL_OP_UNPACK, bytes, src, n, field);
}

bl_status bl_copy(void *dst, const void *src, size_t n) {
    const bl_status status = check_copy(dst, src, n);
    return status != BL_OK ? status : move_bytes(BL_OP_COPY, dst, src, n, bl_uint(8));
}

// Fixed point

bl_status bl_to_fixed(void *dst, const float *src, size_t n, bl_format format, float gain) {
    const bl_status status = check_fixed(dst, src, sizeof *src, n, format, (double)gain, 0);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_TO_FIXED, dst, src, sizeof *src, n, format);
    task.scale = gain;
    return run(&task);
}

bl_status bl_to_fixed_f64(void *dst, const double *src, size_t n, bl_format format, double gain) {
    const bl_status status = check_fixed(dst, src, sizeof *src, n, format, gain, 0);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_TO_FIXED_F64, dst, src, sizeof *src, n, format);
    task.scale_f64 = gain;
    return run(&task);
}

bl_status bl_from_fixed(float *dst, const void *src, size_t n, bl_format format, float step) {
    return bl_dequantize_linear(dst, src, n, format, step, 0);
}

bl_status bl_from_fixed_f64(double *dst, const void *src, size_t n, bl_format format, double step) {
    const bl_status status = check_fixed(src, dst, sizeof *dst, n, format, step, 0);
    if (status != BL_OK)
        return status;
    bl_task task = bl_decoding(BL_OP_FROM_FIXED_F64, dst, sizeof *dst, src, n, format);
    task.scale_f64 = step;
    return run(&task);
}

bl_status bl_to_normalized(void *dst, const float *src, size_t n, bl_format format) {
    const bl_status status = check_fixed(dst, src, sizeof *src, n, format, 1, 0);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_TO_FIXED, dst, src, sizeof *src, n, format);
    task.range = bl_symmetric(task.range);
    task.scale = (float)task.range.max;
    return run(&task);
}

// The only inexact arithmetic outside a task. `volatile` keeps it between the changes of state.
static float reciprocal(int32_t max) {
    const bl_float_state saved = bl_float_state_reset();
    const volatile float divisor = (float)max;
    const volatile float quotient = 1 / divisor;
    bl_float_state_restore(saved);
    return quotient;
}

bl_status bl_from_normalized(float *dst, const void *src, size_t n, bl_format format) {
    const bl_status status = check_fixed(src, dst, sizeof *dst, n, format, 1, 0);
    if (status != BL_OK)
        return status;
    bl_task task = bl_decoding(BL_OP_FROM_FIXED, dst, sizeof *dst, src, n, format);
    task.scale = reciprocal(task.range.max);
    return run(&task);
}

bl_status bl_quantize_linear(void *dst, const float *src, size_t n, bl_format format, float scale,
                             int zero_point) {
    const bl_status status = check_quantize_linear(dst, src, n, format, scale, zero_point);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_TO_FIXED, dst, src, sizeof *src, n, format);
    task.scale = scale;
    task.divide = true;
    task.zero_point = zero_point;
    return run(&task);
}

bl_status bl_dequantize_linear(float *dst, const void *src, size_t n, bl_format format, float scale,
                               int zero_point) {
    const bl_status status =
        check_fixed(src, dst, sizeof *dst, n, format, (double)scale, zero_point);
    if (status != BL_OK)
        return status;
    bl_task task = bl_decoding(BL_OP_FROM_FIXED, dst, sizeof *dst, src, n, format);
    task.scale = scale;
    task.zero_point = zero_point;
    return run(&task);
}

// Scaled copies

bl_status bl_encode_scaled(void *dst, float *scales, const void *src, bl_real type, size_t n,
                           size_t group, bl_format format) {
    const bl_status status = check_scaled(SCALED_ENCODE, dst, scales, src, type, n, group, format);
    if (status != BL_OK || n == 0)
        return status;
    bl_task task = bl_encoding(BL_OP_ENCODE_SCALED, dst, src, real_size(type), n, format);
    task.type = type;
    task.scales = task.new_scales = scales;
    task.scale_group = group;
    bl_run_encode_scaled(&task);
    return BL_OK;
}

bl_status bl_decode_scaled(void *dst, bl_real type, const void *src, const float *scales, size_t n,
                           size_t group, bl_format format) {
    const bl_status status = check_scaled(SCALED_DECODE, src, scales, dst, type, n, group, format);
    if (status != BL_OK)
        return status;
    bl_task task = bl_decoding(BL_OP_DECODE_SCALED, dst, real_size(type), src, n, format);
    task.type = type;
    task.scales = scales;
    task.scale_group = group;
    return run(&task);
}

// Reductions

static bl_status reduce(bl_op op, void *result, const void *src, size_t n, size_t size) {
    const bl_status status = check_reduction(result, src, n, size);
    if (status != BL_OK)
        return status;
    memset(result, 0, size);
    bl_task task = {.op = op,
                    .dst = result,
                    .src = src,
                    .n = n,
                    .group = BL_GROUP,
                    .src_group = BL_GROUP * size};
    return run(&task);
}

bl_status bl_sum_f32(float *result, const float *src, size_t n) {
    return reduce(BL_OP_SUM_F32, result, src, n, sizeof *src);
}

bl_status bl_sum_f64(double *result, const double *src, size_t n) {
    return reduce(BL_OP_SUM_F64, result, src, n, sizeof *src);
}

bl_status bl_sum_i64(int64_t *result, const int64_t *src, size_t n) {
    return reduce(BL_OP_SUM_I64, result, src, n, sizeof *src);
}

bl_status bl_absmax_f32(float *result, const float *src, size_t n) {
    return reduce(BL_OP_ABSMAX_F32, result, src, n, sizeof *src);
}

bl_status bl_absmax_f64(double *result, const double *src, size_t n) {
    return reduce(BL_OP_ABSMAX_F64, result, src, n, sizeof *src);
}

bl_status bl_absmax_i64(uint64_t *result, const int64_t *src, size_t n) {
    return reduce(BL_OP_ABSMAX_I64, result, src, n, sizeof *src);
}

// Blocks and narrow floats

static bool has_blocks(bl_format format) {
    return bl_describe(format)->kind == BL_KIND_BLOCK;
}

bl_status bl_encode(void *dst, const float *src, size_t n, bl_format format) {
    const bl_status status = check_encoding(dst, src, n, format);
    if (status != BL_OK)
        return status;
    const bl_op op = has_blocks(format) ? BL_OP_ENCODE_BLOCKS : BL_OP_ENCODE_NARROW;
    bl_task task = bl_encoding(op, dst, src, sizeof *src, n, format);
    task.saturate = true;
    return run(&task);
}

bl_status bl_encode_nonsaturating(void *dst, const float *src, size_t n, bl_format format) {
    const bl_status status = check_narrow(dst, src, n, format);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_ENCODE_NARROW, dst, src, sizeof *src, n, format);
    return run(&task);
}

bl_status bl_encode_stochastic(void *dst, const float *src, const uint32_t *random, size_t n,
                               bl_format format) {
    const bl_status status = check_stochastic(dst, src, random, n, format);
    if (status != BL_OK)
        return status;
    bl_task task = bl_encoding(BL_OP_ENCODE_STOCHASTIC, dst, src, sizeof *src, n, format);
    task.random = random;
    return run(&task);
}

bl_status bl_decode(float *dst, const void *src, size_t n, bl_format format) {
    const bl_status status = check_encoding(src, dst, n, format);
    if (status != BL_OK)
        return status;
    const bl_op op = has_blocks(format) ? BL_OP_DECODE_BLOCKS : BL_OP_DECODE_NARROW;
    bl_task task = bl_decoding(op, dst, sizeof *dst, src, n, format);
    return run(&task);
}

// Products

bl_status bl_matmul(float *y, const void *matrix, bl_format format, const void *x_q8_0, size_t rows,
                    size_t cols, size_t batch) {
    const bl_status status = check_matmul(y, matrix, format, x_q8_0, rows, cols, batch);
    if (status != BL_OK || rows == 0 || batch == 0)
        return status;
    if (cols == 0) {
        memset(y, 0, batch * rows * sizeof *y);
        return BL_OK;
    }
    bl_task task = {.op = batch == 1 ? BL_OP_MATVEC : BL_OP_MATMUL,
                    .dst = (uint8_t *)y,
                    .src = matrix,
                    .n = rows,
                    .group = BL_GROUP,
                    .dst_group = BL_GROUP * sizeof *y,
                    .src_group = BL_GROUP * format_bytes(cols, bl_describe(format)),
                    .format = format,
                    .vector = x_q8_0,
                    .cols = cols,
                    .batch = batch,
                    .all_rows = rows};
    return run(&task);
}

bl_status bl_matvec(float *y, const void *matrix, bl_format format, const void *x_q8_0, size_t rows,
                    size_t cols) {
    return bl_matmul(y, matrix, format, x_q8_0, rows, cols, 1);
}
