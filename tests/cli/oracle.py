"""What each format should hold, according to gguf, ml_dtypes and NumPy."""

from collections.abc import Callable
from typing import Any, NamedTuple

import gguf
import ml_dtypes
import numpy as np

# The least and greatest value, the width, and the safetensors dtype.
INTEGERS = {
    "i4": (-8, 7, 4, "U8"),
    "u4": (0, 15, 4, "U8"),
    "i8": (-128, 127, 8, "I8"),
    "u8": (0, 255, 8, "U8"),
    "i16": (-32768, 32767, 16, "I16"),
    "u16": (0, 65535, 16, "U16"),
}

FLOATS: dict[str, tuple[Any, int, str]] = {
    "f16": (np.float16, 16, "F16"),
    "bf16": (ml_dtypes.bfloat16, 16, "BF16"),
    "e4m3": (ml_dtypes.float8_e4m3fn, 8, "F8_E4M3"),
    "e5m2": (ml_dtypes.float8_e5m2, 8, "F8_E5M2"),
    "e2m3": (ml_dtypes.float6_e2m3fn, 6, "F6_E2M3"),
    "e3m2": (ml_dtypes.float6_e3m2fn, 6, "F6_E3M2"),
    "e2m1": (ml_dtypes.float4_e2m1fn, 4, "F4"),
    "e8m0": (ml_dtypes.float8_e8m0fnu, 8, "F8_E8M0"),
}


class Expected(NamedTuple):
    data: bytes
    decoded: np.ndarray
    scale: np.float32


def pack(codes: np.ndarray, bits: int) -> bytes:
    stream = codes.astype(np.int64).reshape(-1, 1) >> np.arange(bits) & 1
    return np.packbits(stream.astype(np.uint8), bitorder="little").tobytes()


def usable(x: np.ndarray, name: str) -> np.ndarray:
    """ml_dtypes makes a negative value NaN in e8m0, where we saturate."""
    return np.abs(x) if name == "e8m0" else x


def encode_nvfp4(x: np.ndarray) -> np.ndarray:
    """gguf only decodes it, so this tries each scale and each code."""
    runs = x.reshape(-1, 16, 1)
    wanted = np.abs(runs).max(axis=1) / np.float32(6)
    e4m3 = np.arange(127, dtype=np.uint8).view(ml_dtypes.float8_e4m3fn).astype(np.float32)
    scales = 126 - np.abs(e4m3[::-1] - wanted).argmin(axis=1)  # Of two, the larger.
    scales = np.where(wanted[:, 0] < e4m3[8], np.minimum(scales, 7), scales)
    scales = np.where(scales < 120, scales, 126)
    e2m1 = np.arange(16, dtype=np.uint8).view(ml_dtypes.float4_e2m1fn).astype(np.float32)
    codes = np.abs(e2m1 * e4m3[scales].reshape(-1, 1, 1) - runs).argmin(axis=2)
    nibbles = codes[:, :8] | codes[:, 8:] << 4
    blocks = np.hstack([scales.reshape(-1, 4), nibbles.reshape(-1, 32)]).astype(np.uint8)
    return blocks.reshape(*x.shape[:-1], -1)


class Blocks(NamedTuple):
    length: int
    encode: Callable[[np.ndarray], np.ndarray]
    decode: Callable[[np.ndarray], np.ndarray]


def from_gguf(name: str) -> Blocks:
    kind = gguf.GGMLQuantizationType[name]
    return Blocks(
        gguf.GGML_QUANT_SIZES[kind][0],
        lambda x: gguf.quants.quantize(x, kind),
        lambda blocks: gguf.quants.dequantize(blocks, kind),
    )


BLOCKS = {
    "q4_0": from_gguf("Q4_0"),
    "q8_0": from_gguf("Q8_0"),
    "mxfp4": from_gguf("MXFP4"),
    "nvfp4": from_gguf("NVFP4")._replace(encode=encode_nvfp4),
}

FORMATS = [*INTEGERS, *BLOCKS, *FLOATS]


def whole_blocks(length: int, name: str) -> int:
    """The least length from this one on that the format takes."""
    block = BLOCKS[name].length if name in BLOCKS else 1
    return -(-length // block) * block


def quantize(x: np.ndarray, name: str, given_scale: float | None = None) -> Expected:
    scale = np.float32(given_scale or 1)
    if name in BLOCKS:
        blocks = BLOCKS[name].encode(x)
        return Expected(blocks.tobytes(), BLOCKS[name].decode(blocks), scale)
    if name in INTEGERS:
        low, high, bits, _ = INTEGERS[name]
        if given_scale is None:
            scale = (np.abs(x) if low < 0 else x).max() / np.float32(high)
        q = np.clip(np.rint(x / scale), low, high).astype(np.int32)
        return Expected(pack(q, bits), q.astype(np.float32) * scale, scale)
    dtype, bits, _ = FLOATS[name]
    largest = float(ml_dtypes.finfo(dtype).max)
    narrow = np.clip(x / scale, -largest, largest).astype(dtype)
    codes = narrow.view(np.uint16 if bits == 16 else np.uint8)
    return Expected(pack(codes, bits), narrow.astype(np.float32) * scale, scale)
