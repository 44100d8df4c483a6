"""Times the kernels against torch.compile."""

import argparse
import ctypes
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

try:
    import torch
except ImportError:
    print("\nNo PyTorch, so no comparison with torch.compile.")
    sys.exit(0)

GAIN = 32.0  # PEER_GAIN in harness.h.
BLOCK = 32

# A job gives one array, or for a block format the scales and the codes apart: that layout suits
# PyTorch best. Only the check joins them.
Job = Callable[[torch.Tensor], list[torch.Tensor]]
Peer = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_bool)


def to_integers(dtype: torch.dtype) -> Job:
    limits = torch.iinfo(dtype)
    return lambda x: [(x * GAIN).round().clamp(limits.min, limits.max).to(dtype)]


def to_floats(dtype: torch.dtype) -> Job:
    return lambda x: [x.to(dtype)]


def to_q8_0(x: torch.Tensor) -> list[torch.Tensor]:
    step = x.abs().amax(1, keepdim=True) / 127
    return [step.half(), (x * (1 / step)).round().to(torch.int8)]


def to_q4_0(x: torch.Tensor) -> list[torch.Tensor]:
    least, most = x.amin(1, keepdim=True), x.amax(1, keepdim=True)
    step = torch.where(-least > most, least, most) / -8
    low, high = ((half * (1 / step) + 8.5).clamp(max=15).to(torch.uint8) for half in x.chunk(2, 1))
    return [step.half(), low | high << 4]


def scaled_to_e4m3(x: torch.Tensor) -> list[torch.Tensor]:
    scale = x.abs().amax(1, keepdim=True).float() / 448
    return [(x.float() * (1 / scale)).to(torch.float8_e4m3fn), scale]


def scaled_to_int8(x: torch.Tensor) -> list[torch.Tensor]:
    scale = x.abs().amax(1, keepdim=True).float() / 127
    return [(x.float() * (1 / scale)).round().to(torch.int8), scale]


def unpack_int4(packed: torch.Tensor) -> list[torch.Tensor]:
    return [torch.stack([packed << 4 >> 4, packed >> 4], 2).flatten(1)]


def device_bytes(address: int, size: int) -> torch.Tensor:
    array = {"data": (address, False), "shape": (size,), "typestr": "|u1", "version": 3}
    return torch.as_tensor(SimpleNamespace(__cuda_array_interface__=array), device="cuda")


def as_peer(job: Job, source_type: torch.dtype, source_bits: int, group: int | None = None) -> Any:
    """Compiles a job into a CUDA graph, so that Python's own time does not count.

    The outputs are joined block by block, or with a `group` one whole array after the other.
    """
    graph = torch.cuda.CUDAGraph()
    outputs: list[torch.Tensor] = []

    def run(dst: int, src: int, n: int, keep: bool) -> None:
        if keep:
            elements = device_bytes(src, n * source_bits // 8).view(source_type)
            blocks = elements.view(n // (group or BLOCK), -1)
            torch.compiler.reset()
            compiled = torch.compile(job, fullgraph=True, mode="max-autotune-no-cudagraphs")
            compiled(blocks)
            with torch.cuda.graph(graph):
                outputs.extend(compiled(blocks))
        graph.replay()
        if keep:
            rows = 1 if group else n // BLOCK
            parts = [output.flatten().view(torch.uint8).view(rows, -1) for output in outputs]
            joined = torch.cat(parts, 1).flatten()
            device_bytes(dst, len(joined)).copy_(joined)

    return Peer(run)


def bench_conversions(bench: ctypes.CDLL) -> None:
    bench.bench_encode.argtypes = [ctypes.c_char_p, Peer, ctypes.c_double]
    # The share of bytes that may differ: PyTorch divides approximately, and fuses multiply-adds.
    for name, job, may_differ in [
        ("i8", to_integers(torch.int8), 0),
        ("i16", to_integers(torch.int16), 0),
        ("bf16", to_floats(torch.bfloat16), 0),
        ("e4m3", to_floats(torch.float8_e4m3fn), 0),
        ("q8_0", to_q8_0, 0.001),
        ("q4_0", to_q4_0, 0.001),
    ]:
        bench.bench_encode(name.encode(), as_peer(job, torch.float32, 32), may_differ)
    bench.bench_unpack(as_peer(unpack_int4, torch.int8, 4))


def bench_scaled(bench: ctypes.CDLL) -> None:
    bench.bench_encode_scaled.argtypes = [ctypes.c_char_p, ctypes.c_size_t, Peer, ctypes.c_double]
    # A bf16 has so few bits that many products are ties, which the scale's last bit decides.
    may_differ = 0.03
    for name, job, groups in [
        ("e4m3", scaled_to_e4m3, [128, 2880, 16384]),
        ("i8", scaled_to_int8, [128, 7168]),
    ]:
        for group in groups:
            peer = as_peer(job, torch.bfloat16, 16, group)
            bench.bench_encode_scaled(name.encode(), group, peer, may_differ)


def main() -> int:
    parts = {"conversions": bench_conversions, "scaled": bench_scaled}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", help="the benchmark module to load")
    parser.add_argument("part", nargs="?", choices=parts, help="time only these")
    arguments = parser.parse_args()
    bench = ctypes.CDLL(arguments.module)
    bench.bench_open.restype = ctypes.c_bool
    if not torch.cuda.is_available():
        print("\nPyTorch has no GPU, so no comparison with torch.compile.")
        return 0
    if not bench.bench_open():
        return 0
    for name in [arguments.part] if arguments.part else parts:
        parts[name](bench)
    return int(bench.bench_save())


if __name__ == "__main__":
    sys.exit(main())
