// The launchers behind bl_cuda_encode() and bl_cuda_decode() for block formats. The arguments have
// been checked.
#ifndef BITLANE_KERNELS_BLOCKS_H
#define BITLANE_KERNELS_BLOCKS_H

#include <bitlane/cuda.h>

bl_status bl_internal_encode_blocks(void *dst, const float *src, size_t n, bl_format format,
                                    bl_stream stream);
bl_status bl_internal_decode_blocks(float *dst, const void *src, size_t n, bl_format format,
                                    bl_stream stream);

#endif
