/* The GPU and the simulator answer to the same names. */
#include "backend.h"

#include <bitlane/cuda.h>
#include <stdlib.h>

bl_status backend_call(const call *c, const pointers *p) {
    void *const dst = p->to[DST];
    const void *const src = p->to[SRC];
    void *const extra = p->to[EXTRA];
    const size_t n = c->n;
    const bl_format format = c->format;
    bl_stream s = p->stream;
    switch (c->op) {
    case PACK: return bl_cuda_pack(dst, src, n, c->field, s);
    case UNPACK: return bl_cuda_unpack(dst, src, n, c->field, s);
    case COPY: return bl_cuda_copy(dst, src, n, s);
    case COPY_STRUCTS: return bl_cuda_copy_structs(dst, src, n, c->row, s);
    case TO_FIXED: return bl_cuda_to_fixed(dst, src, n, format, c->scale, s);
    case TO_FIXED_F64: return bl_cuda_to_fixed_f64(dst, src, n, format, c->scale_f64, s);
    case FROM_FIXED: return bl_cuda_from_fixed(dst, src, n, format, c->scale, s);
    case FROM_FIXED_F64: return bl_cuda_from_fixed_f64(dst, src, n, format, c->scale_f64, s);
    case TO_NORMALIZED: return bl_cuda_to_normalized(dst, src, n, format, s);
    case FROM_NORMALIZED: return bl_cuda_from_normalized(dst, src, n, format, s);
    case QUANTIZE_LINEAR:
        return bl_cuda_quantize_linear(dst, src, n, format, c->scale, c->zero_point, s);
    case DEQUANTIZE_LINEAR:
        return bl_cuda_dequantize_linear(dst, src, n, format, c->scale, c->zero_point, s);
    case SUM_F32: return bl_cuda_sum_f32(dst, src, n, p->workspace, s);
    case SUM_F64: return bl_cuda_sum_f64(dst, src, n, p->workspace, s);
    case SUM_I64: return bl_cuda_sum_i64(dst, src, n, p->workspace, s);
    case ABSMAX_F32: return bl_cuda_absmax_f32(dst, src, n, p->workspace, s);
    case ABSMAX_F64: return bl_cuda_absmax_f64(dst, src, n, p->workspace, s);
    case ABSMAX_I64: return bl_cuda_absmax_i64(dst, src, n, p->workspace, s);
    case ENCODE: return bl_cuda_encode(dst, src, n, format, s);
    case ENCODE_NONSATURATING: return bl_cuda_encode_nonsaturating(dst, src, n, format, s);
    case ENCODE_STOCHASTIC: return bl_cuda_encode_stochastic(dst, src, extra, n, format, s);
    case DECODE: return bl_cuda_decode(dst, src, n, format, s);
    case ENCODE_SCALED:
        return bl_cuda_encode_scaled(dst, extra, src, c->type, n, group_of(*c), format, s);
    case DECODE_SCALED:
        return bl_cuda_decode_scaled(dst, c->type, src, extra, n, group_of(*c), format, s);
    case MATVEC: return bl_cuda_matvec(dst, src, format, extra, n, c->row, s);
    case MATMUL: return bl_cuda_matmul(dst, src, format, extra, n, c->row, c->batch, s);
    default: abort();
    }
}
