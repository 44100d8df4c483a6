"""Quantises a NumPy array with the shared library: python3 quantize_numpy.py libbitlane.so"""

import sys
from ctypes import CDLL, c_char_p, c_int, c_size_t

import numpy as np
from numpy.ctypeslib import ndpointer

BL_Q8_0 = 7  # from <bitlane/format.h>; such values never change

bitlane = CDLL(sys.argv[1])
floats = ndpointer(np.float32, flags="C_CONTIGUOUS")
raw_bytes = ndpointer(np.uint8, flags="C_CONTIGUOUS")
bitlane.bl_encode.argtypes = [raw_bytes, floats, c_size_t, c_int]
bitlane.bl_decode.argtypes = [floats, raw_bytes, c_size_t, c_int]
bitlane.bl_encoded_size.argtypes = [c_size_t, c_int]
bitlane.bl_encoded_size.restype = c_size_t
bitlane.bl_status_text.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        raise ValueError(bitlane.bl_status_text(status).decode())


weights = np.random.default_rng(0).standard_normal((64, 256), dtype=np.float32)
blocks = np.empty(bitlane.bl_encoded_size(weights.size, BL_Q8_0), np.uint8)
restored = np.empty_like(weights)
check(bitlane.bl_encode(blocks, weights, weights.size, BL_Q8_0))
check(bitlane.bl_decode(restored, blocks, weights.size, BL_Q8_0))

error = np.abs(restored - weights).max()
print(f"{weights.nbytes} bytes became {blocks.nbytes}, with a largest error of {error:.4f}")
assert 0 < error < np.abs(weights).max() / 127  # less than one step
