/* The atlas's decoders, for its figures and its tests. Each file's fenced part must compile alone,
 * so the files share nothing: those that need the same small float each decode it themselves. */
#ifndef ATLAS_DECODERS_H
#define ATLAS_DECODERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool gptq_decode(float *w, const uint32_t *qweight, const uint32_t *qzeros, const float *scales,
                 const int32_t *g_idx, size_t rows, size_t cols, size_t groups, unsigned bits,
                 bool is_v1);
void awq_decode(float *w, const uint32_t *qweight, const uint32_t *qzeros, const float *scales,
                size_t rows, size_t cols, size_t group_size);
void nf4_decode(float *w, const uint8_t *weight, const float *absmax, size_t n, size_t blocksize);
void nf4_decode_absmax(float *absmax, const uint8_t *codes, const float *nested_quant_map,
                       const float *nested_absmax, float nested_offset, size_t blocks,
                       size_t nested_blocksize);
void onnx_int4_decode(float *w, const uint8_t *x, const float *scale, const uint8_t *zero_point,
                      size_t rows, size_t cols, size_t tile_rows, size_t tile_cols, bool is_signed);
void matmul_nbits_decode(float *w, const uint8_t *b, const float *scales,
                         const uint8_t *zero_points, size_t rows, size_t cols, size_t block_size);
void ggml_mxfp4_decode(float *w, const uint8_t *blocks, size_t n);
void gpt_oss_decode(float *w, const uint8_t *blocks, const uint8_t *scales, size_t n);
void mxfp8_decode(float *w, const uint8_t *weight, const uint8_t *weight_scale, size_t n);
void nvfp4_decode(float *w, const uint8_t *weight, const uint8_t *weight_scale,
                  float weight_scale_2, size_t n);
void ggml_nvfp4_decode(float *w, const uint8_t *blocks, size_t n);
void untile_scales(uint8_t *scales, const uint8_t *tiled, size_t rows, size_t per_row);
void q4_k_decode(float *w, const uint8_t *blocks, size_t n);
void tq2_0_decode(float *w, const uint8_t *blocks, size_t n);
void tq1_0_decode(float *w, const uint8_t *blocks, size_t n);
void bitnet_decode(float *w, const uint8_t *weight, float scale, size_t rows, size_t cols);

#endif
