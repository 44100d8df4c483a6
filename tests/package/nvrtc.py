"""Compiles the headers with NVRTC, which has no C library and takes no host code. It needs no GPU.

Usage: nvrtc.py CMAKE [PATH/TO/libnvrtc.so]
"""

import ctypes
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77

# A template is compiled only if it is used. probe.h calls the plain functions.
TEMPLATES = """
struct point { float x, y, z; };
extern "C" __global__ void templates(point *points, float *x, int32_t *sums, int lanes) {
    __shared__ __align__(16) uint32_t tile[128];
    point mine = bl_shuffle_down(BL_ALL_LANES, bl_warp_load(points, lanes), 1, 32);
    mine.x = bl_warp_reduce(mine.x, bl_add_f32, lanes);
    mine.y = bl_group_reduce(BL_ALL_LANES, mine.y, bl_add_f32, 8);
    bl_warp_store(points, mine, lanes);
    bl_ref_set_atomic(bl_ref_at(sums, bl_lane(), bl_int(6)), BL_LOGIC3(lanes, 1, 2, 0xEA));
    uint32_t a[4];
    bl_vector_load_readonly(a, points, sizeof a);
    bl_vector_store(&tile[4 * bl_lane()], a, sizeof a);
    __syncwarp();
    bl_ldmatrix(a, 4, &tile[4 * bl_lane()]);
    bl_mma_i8(sums, a, a, sums);
    bl_mma_f16(x, a, a, x);
}
"""
PROBE = """
#include "probe.h"
extern "C" __global__ void plain(probe_output *out, const probe_input *in) { probe(out, in); }
"""


def complaints(source: str, *flags: str, headers: dict[str, str] | None = None) -> str:
    """What NVRTC says against `source`, warnings included, or nothing."""

    def strings(texts: list[str]) -> "ctypes.Array[ctypes.c_char_p]":
        return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))

    nvrtc, program, size = ctypes.CDLL(sys.argv[2]), ctypes.c_void_p(), ctypes.c_size_t()
    names, texts = list(headers or {}), list((headers or {}).values())
    nvrtc.nvrtcCreateProgram(
        ctypes.byref(program), source.encode(), None, len(names), strings(texts), strings(names)
    )
    status = nvrtc.nvrtcCompileProgram(program, len(flags), strings(list(flags)))
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    return log.value.decode().strip() or (f"status {status}" if status else "")


class UnderNvrtc(unittest.TestCase):
    single: str

    @classmethod
    def setUpClass(cls) -> None:
        with tempfile.TemporaryDirectory() as folder:
            header, script = Path(folder, "bitlane.h"), ROOT / "src/cmake/single_header.cmake"
            subprocess.run([sys.argv[1], f"-DOUTPUT={header}", "-P", script], check=True)
            cls.single = header.read_text("utf-8")

    def test_the_single_header_needs_no_flag(self) -> None:
        probe = (ROOT / "tests/suites/flags/probe.h").read_text("utf-8")
        headers = {"bitlane/bitlane.h": self.single, "probe.h": probe}
        self.assertEqual(complaints(PROBE + TEMPLATES, headers=headers), "")

    def test_the_cupy_example_compiles_for_an_h100(self) -> None:
        example = (ROOT / "tests/package/examples/kernel_cupy.py").read_text("utf-8")
        kernels = example.partition('KERNELS = r"""')[2].partition('"""')[0]
        self.assertIn("__global__", kernels)
        self.assertEqual(complaints(self.single + kernels + TEMPLATES, "-arch=sm_90"), "")

    def test_the_separate_headers_need_only_their_folder(self) -> None:
        source = "#include <bitlane/kernel.h>\n" + TEMPLATES
        self.assertEqual(complaints(source, f"-I{ROOT / 'src'}"), "")

    def test_host_code_would_be_noticed(self) -> None:
        self.assertIn("host", complaints("int on_host(void) { return 0; }"))


if __name__ == "__main__":
    if len(sys.argv) < 3 or not sys.argv[2]:
        print("Skipped: there is no NVRTC.")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
