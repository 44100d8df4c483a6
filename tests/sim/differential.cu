#include "differential.h"
#include "twice.h"

// Diverges on the data, with masks that a ballot finds at run time.
static __device__ uint32_t split(unsigned mask, uint32_t value) {
    const unsigned odd = __ballot_sync(mask, (value & 1) != 0);
    const unsigned even = __ballot_sync(mask, !(value & 1));
    if (value & 1)
        return __shfl_sync(odd, value, __ffs((int)odd) - 1);
    return __shfl_sync(even, ~value, 31 - __clz((int)even));
}

static __device__ uint32_t execute(instruction step, uint32_t value) {
    switch (step.kind) {
    case INDEX:
        // One shuffle, though its lanes come from two lines.
        if (value & 2)
            return __shfl_sync(step.mask, value + 1, step.operand, step.width) * 3;
        return __shfl_sync(step.mask, value, step.operand, step.width);
    case UP: return __shfl_up_sync(step.mask, value, (unsigned)step.operand, step.width);
    case DOWN: return __shfl_down_sync(step.mask, value, (unsigned)step.operand, step.width);
    case XOR: return __shfl_xor_sync(step.mask, value, step.operand, step.width);
    case WIDE_XOR:
        return (uint32_t)(__shfl_xor_sync(step.mask, value * 0x9E3779B97ULL, step.operand,
                                          step.width) >>
                          16);
    case BALLOT: return __ballot_sync(step.mask, (value & 4) != 0);
    case ANY: return (uint32_t)__any_sync(step.mask, value % 8 == 0);
    case ALL: return (uint32_t)__all_sync(step.mask, value % 8 != 0);
    case UNIFORM: return (uint32_t)__uni_sync(step.mask, value % 8 != 0);
    case SPLIT: return split(step.mask, value);
    default: __syncwarp(step.mask); return 0;
    }
}

static __global__ void interpret(history *histories, const program *programs) {
    const program *const code = &programs[blockIdx.x];
    uint32_t value = code->start[threadIdx.x];
    for (int i = 0; i < STEPS; i++) {
        const instruction step = code->steps[i][threadIdx.x];
        if (step.kind == EXIT)
            return;
        for (int pass = 0; pass < step.delay; pass++)
            value = value * 1664525 + 1013904223;
        const uint32_t result = execute(step, value);
        value = (value << 7 | value >> 25) + (step.keep ? result : 0);
        histories[blockIdx.x].values[i][threadIdx.x] = value;
    }
}

// Which NaN comes out of arithmetic differs between processors.
static __device__ uint32_t bits_of(float x) {
    return isnan(x) ? 0x7FFFFFFF : __float_as_uint(x);
}

static __global__ void call_intrinsics(answers *out, const operands *in) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const uint32_t a = in[i].a, b = in[i].b, c = in[i].c;
    const unsigned long long wide = (unsigned long long)a << 32 | b;
    const float x = __uint_as_float(a), y = __uint_as_float(b), z = __uint_as_float(c);
    const double d = __hiloint2double((int)a, (int)b), e = __longlong_as_double((long long)c << 32);
    out[i] = answers{{(uint32_t)__popc(a),
                      (uint32_t)__popcll(wide),
                      (uint32_t)__clz((int)a),
                      (uint32_t)__clzll((long long)wide),
                      (uint32_t)__ffs((int)a),
                      (uint32_t)__ffsll((long long)wide),
                      __brev(a),
                      (uint32_t)(__brevll(wide) >> 16),
                      __byte_perm(a, b, c),
                      __funnelshift_l(a, b, c),
                      __funnelshift_r(a, b, c),
                      __funnelshift_lc(a, b, c),
                      __funnelshift_rc(a, b, c),
                      (uint32_t)__mulhi((int)a, (int)b),
                      __umulhi(a, b),
                      (uint32_t)__dp4a((int)a, (int)b, (int)c),
                      __dp4a(a, b, c),
                      (uint32_t)min((int)a, (int)b),
                      max((int)a, b),
                      bits_of(min(x, y) + 0.0f),
                      bits_of(max(x, y) + 0.0f),
                      bits_of(__fadd_rn(__fmul_rn(x, y), z)),
                      bits_of(__fsub_rn(x, y)),
                      bits_of(__fdiv_rn(x, y)),
                      bits_of(__frcp_rn(x)),
                      bits_of(__fsqrt_rn(x)),
                      bits_of(__fmaf_rn(x, y, z)),
                      bits_of(__saturatef(x)),
                      bits_of(__double2float_rn(__dadd_rn(__dmul_rn(d, e), z))),
                      bits_of(__double2float_rn(__dsub_rn(d, e))),
                      bits_of(__double2float_rn(__ddiv_rn(d, e))),
                      bits_of(__double2float_rn(__fma_rn(d, e, z))),
                      (uint32_t)__float2int_rn(x),
                      (uint32_t)__float2int_rz(x),
                      (uint32_t)__float2int_rd(x),
                      (uint32_t)__float2int_ru(x),
                      __float2uint_rn(x),
                      __float2uint_rz(x),
                      (uint32_t)__double2int_rn(d),
                      (uint32_t)__double2int_rz(d),
                      (uint32_t)__double2int_rn(x),
                      bits_of(__int2float_rn((int)a)),
                      bits_of(__uint2float_rn(a)),
                      (uint32_t)__double2loint(d),
                      (uint32_t)__double2hiint(d),
                      (uint32_t)(__double_as_longlong(d) >> 8),
                      (uint32_t)__float_as_int(__int_as_float((int)a)),
                      __ldg(&in[i].c)}};
}

bl_status ON_THIS_DEVICE(run_programs)(history *out, const program *in, unsigned count,
                                       unsigned lanes) {
    return run_on_copies(interpret, count, lanes, out, count, in, count);
}

bl_status ON_THIS_DEVICE(run_intrinsics)(answers *out, const operands *in, unsigned count) {
    return run_on_copies(call_intrinsics, count / 32, 32, out, count, in, count);
}
