#include "backend.h"

#include <stdlib.h>

bl_status backend_call(const call *c, const pointers *p) {
    void *const dst = p->to[DST];
    const void *const src = p->to[SRC];
    void *const extra = p->to[EXTRA];
    const size_t n = c->n;
    const bl_format format = c->format;
    switch (c->op) {
    case PACK: return bl_pack(dst, src, n, c->field);
    case UNPACK: return bl_unpack(dst, src, n, c->field);
    case COPY: return bl_copy(dst, src, n);
    case TO_FIXED: return bl_to_fixed(dst, src, n, format, c->scale);
    case TO_FIXED_F64: return bl_to_fixed_f64(dst, src, n, format, c->scale_f64);
    case FROM_FIXED: return bl_from_fixed(dst, src, n, format, c->scale);
    case FROM_FIXED_F64: return bl_from_fixed_f64(dst, src, n, format, c->scale_f64);
    case TO_NORMALIZED: return bl_to_normalized(dst, src, n, format);
    case FROM_NORMALIZED: return bl_from_normalized(dst, src, n, format);
    case QUANTIZE_LINEAR: return bl_quantize_linear(dst, src, n, format, c->scale, c->zero_point);
    case DEQUANTIZE_LINEAR:
        return bl_dequantize_linear(dst, src, n, format, c->scale, c->zero_point);
    case SUM_F32: return bl_sum_f32(dst, src, n);
    case SUM_F64: return bl_sum_f64(dst, src, n);
    case SUM_I64: return bl_sum_i64(dst, src, n);
    case ABSMAX_F32: return bl_absmax_f32(dst, src, n);
    case ABSMAX_F64: return bl_absmax_f64(dst, src, n);
    case ABSMAX_I64: return bl_absmax_i64(dst, src, n);
    case ENCODE: return bl_encode(dst, src, n, format);
    case ENCODE_NONSATURATING: return bl_encode_nonsaturating(dst, src, n, format);
    case ENCODE_STOCHASTIC: return bl_encode_stochastic(dst, src, extra, n, format);
    case DECODE: return bl_decode(dst, src, n, format);
    case ENCODE_SCALED: return bl_encode_scaled(dst, extra, src, c->type, n, group_of(*c), format);
    case DECODE_SCALED: return bl_decode_scaled(dst, c->type, src, extra, n, group_of(*c), format);
    case MATVEC: return bl_matvec(dst, src, format, extra, n, c->row);
    case MATMUL: return bl_matmul(dst, src, format, extra, n, c->row, c->batch);
    default: abort(); // bl_cuda_copy_structs has no twin here.
    }
}
