// The public names of <bitlane/cuda.h>. This passes with or without a GPU.
#include "frozen.h"

#include <bitlane/cuda.h>

int main(void) {
    bl_stream stream = NULL;
    const bl_status status = bl_cuda_available();
    const bool answers = status == BL_OK || status == BL_ERROR_NO_DEVICE;
    return answers && bl_cuda_copy(NULL, NULL, 1, stream) == BL_ERROR_NULL ? 0 : 1;
}

VALUE(BL_CUDA_WORKSPACE_SIZE, 65536);

// cuda.h
FUNCTION(bl_cuda_available, bl_status, (void));
FUNCTION(bl_cuda_pack, bl_status, (void *, const void *, size_t, bl_field, bl_stream));
FUNCTION(bl_cuda_unpack, bl_status, (void *, const void *, size_t, bl_field, bl_stream));
FUNCTION(bl_cuda_copy, bl_status, (void *, const void *, size_t, bl_stream));
FUNCTION(bl_cuda_copy_structs, bl_status, (void *, const void *, size_t, size_t, bl_stream));
FUNCTION(bl_cuda_to_fixed, bl_status, (void *, const float *, size_t, bl_format, float, bl_stream));
FUNCTION(bl_cuda_to_fixed_f64, bl_status,
         (void *, const double *, size_t, bl_format, double, bl_stream));
FUNCTION(bl_cuda_from_fixed, bl_status,
         (float *, const void *, size_t, bl_format, float, bl_stream));
FUNCTION(bl_cuda_from_fixed_f64, bl_status,
         (double *, const void *, size_t, bl_format, double, bl_stream));
FUNCTION(bl_cuda_to_normalized, bl_status, (void *, const float *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_from_normalized, bl_status, (float *, const void *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_quantize_linear, bl_status,
         (void *, const float *, size_t, bl_format, float, int, bl_stream));
FUNCTION(bl_cuda_dequantize_linear, bl_status,
         (float *, const void *, size_t, bl_format, float, int, bl_stream));
FUNCTION(bl_cuda_sum_f32, bl_status, (float *, const float *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_sum_f64, bl_status, (double *, const double *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_sum_i64, bl_status, (int64_t *, const int64_t *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_absmax_f32, bl_status, (float *, const float *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_absmax_f64, bl_status, (double *, const double *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_absmax_i64, bl_status, (uint64_t *, const int64_t *, size_t, void *, bl_stream));
FUNCTION(bl_cuda_encode, bl_status, (void *, const float *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_encode_nonsaturating, bl_status,
         (void *, const float *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_encode_stochastic, bl_status,
         (void *, const float *, const uint32_t *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_decode, bl_status, (float *, const void *, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_matvec, bl_status,
         (float *, const void *, bl_format, const void *, size_t, size_t, bl_stream));

// cuda.h
FUNCTION(bl_cuda_encode_scaled, bl_status,
         (void *, float *, const void *, bl_real, size_t, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_decode_scaled, bl_status,
         (void *, bl_real, const void *, const float *, size_t, size_t, bl_format, bl_stream));
FUNCTION(bl_cuda_matmul, bl_status,
         (float *, const void *, bl_format, const void *, size_t, size_t, size_t, bl_stream));
