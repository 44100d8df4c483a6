"""The primitives in CuPy's kernels, which NVRTC compiles when they are first called.

Usage: kernel_cupy.py PATH/TO/bitlane.h, which is the single header.
"""

import sys
from pathlib import Path

import cupy
import numpy as np

KERNELS = r"""
// Eight 4-bit weights a thread, less their zero point of 8, to f16.
extern "C" __global__ void to_halves(uint32_t *pairs, const uint32_t *words) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t four[4];
    bl_u4_to_f16x2(four, bl_interleave_nibbles(words[i]), 8);
    bl_vector_store(pairs + 4 * i, four, sizeof four);
}

// Two floats a thread, to FP8 and back.
extern "C" __global__ void through_fp8(float *x) {
    float *const two = x + 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    const bl_narrow e4m3 = bl_narrow_format(BL_E4M3);
    bl_narrow_decode_pair(two, bl_narrow_encode_pair(two[0], two[1], e4m3), e4m3);
}
"""

module = cupy.RawModule(code=Path(sys.argv[1]).read_text("utf-8") + KERNELS)

weights = np.random.default_rng(1).integers(0, 16, 8 * 1024, dtype=np.uint8)
packed = cupy.asarray(weights[0::2] | weights[1::2] << 4)
halves = cupy.empty(weights.size, cupy.float16)
module.get_function("to_halves")((4,), (256,), (halves, packed))
assert np.array_equal(halves.get(), weights.astype(np.float16) - 8)

x = cupy.array([0.3, -2.7, 1000, 0.001], cupy.float32)
module.get_function("through_fp8")((1,), (2,), (x,))
assert x.tolist() == [0.3125, -2.75, 448, 2**-9]
print(halves[:8], x)
