/* All 2^32 floats, through our encoders and through those in CUDA's own headers. */
#include "against_cuda.h"

#include "on_device.h"

#include <bitlane/cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

/* The 16-bit headers have no saturating conversion, and the 6- and 4-bit ones have no other. */
static __device__ uint32_t encode_by_cuda(float x, bl_format format, bool saturate) {
    const __nv_saturation_t mode = saturate ? __NV_SATFINITE : __NV_NOSAT;
    if (format == BL_F16) {
        const __half h = __float2half_rn(x);
        const __half max = CUDART_MAX_NORMAL_FP16;
        return __half_as_ushort(saturate ? __hmin_nan(__hmax_nan(h, __hneg(max)), max) : h);
    }
    if (format == BL_BF16) {
        const __nv_bfloat16 h = __float2bfloat16_rn(x);
        const __nv_bfloat16 max = CUDART_MAX_NORMAL_BF16;
        return __bfloat16_as_ushort(saturate ? __hmin_nan(__hmax_nan(h, __hneg(max)), max) : h);
    }
    if (format == BL_E4M3 || format == BL_E5M2)
        return __nv_cvt_float_to_fp8(x, mode, format == BL_E4M3 ? __NV_E4M3 : __NV_E5M2);
    if (format == BL_E2M1)
        return __nv_cvt_float_to_fp4(x, __NV_E2M1, cudaRoundNearest);
    return __nv_cvt_float_to_fp6(x, format == BL_E2M3 ? __NV_E2M3 : __NV_E3M2, cudaRoundNearest);
}

static __device__ bool is_nan_code(uint32_t code, bl_format format) {
    switch (format) {
    case BL_F16: return (code & 0x7FFF) > 0x7C00;
    case BL_BF16: return (code & 0x7FFF) > 0x7F80;
    case BL_E4M3: return (code & 0x7F) == 0x7F;
    case BL_E5M2: return (code & 0x7F) > 0x7C;
    default: return false;
    }
}

static __global__ void count_up(uint32_t *floats, uint32_t first) {
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    floats[i] = first + i;
}

static __global__ void compare(agreement *result, const float *floats, const uint8_t *codes,
                               bl_format format, int bits, bool saturate) {
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    const float x = floats[i];
    const uint64_t bit = (uint64_t)i * bits;
    const uint32_t by_array =
        (codes[bit / 8] | codes[bit / 8 + 1] << 8) >> bit % 8 & ~(~0U << bits);
    const uint32_t by_inline = saturate
                                   ? bl_narrow_encode(x, bl_narrow_format(format))
                                   : bl_narrow_encode_nonsaturating(x, bl_narrow_format(format));
    const uint32_t by_cuda = encode_by_cuda(x, format, saturate);

    const bool both_nan = is_nan_code(by_cuda, format) && is_nan_code(by_inline, format);
    const bool agrees = by_array == by_inline && (by_inline == by_cuda || both_nan);
    if (!agrees && atomicCAS(&result->differs, 0, 1) == 0)
        result->example = {__float_as_uint(x), by_cuda, by_array, by_inline};
    const int agreeing = __syncthreads_count(agrees);
    if (threadIdx.x == 0)
        atomicAdd(&result->agreeing, (unsigned long long)agreeing);
}

const char *compare_all_floats(agreement *result, bl_format format, int bits, bool saturate) {
    const uint32_t chunk = 1 << 26;
    const unsigned threads = 512;
    uint32_t *floats = nullptr;
    uint8_t *codes = nullptr;
    if (cudaMalloc(&floats, chunk * sizeof *floats) != cudaSuccess ||
        cudaMalloc(&codes, chunk * 2 + 1) != cudaSuccess)
        abort();
    *result = {};
    agreement *const on_device = to_device(result, sizeof *result);

    const auto encode = saturate ? bl_cuda_encode : bl_cuda_encode_nonsaturating;
    bl_status status = BL_OK;
    for (uint64_t first = 0; first >> 32 == 0 && status == BL_OK; first += chunk) {
        count_up<<<chunk / threads, threads>>>(floats, (uint32_t)first);
        status = encode(codes, (const float *)floats, chunk, format, nullptr);
        compare<<<chunk / threads, threads>>>(on_device, (const float *)floats, codes, format, bits,
                                              saturate);
    }
    from_device(result, on_device, sizeof *result);
    cudaFree(floats);
    cudaFree(codes);
    return outcome(status);
}
