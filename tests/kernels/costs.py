"""Holds each recipe to its rival: at most a quarter more sm_90 instructions than CUDA's own line.

Usage: costs.py [NVCC]. The recipes are compiled as the book prints them, beside the rivals in
costs.cu. The instructions are counted in the cubin itself, so nvcc is the only tool needed.
"""

import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MOST = 1.25
CLAMP = 4  # What saturation may add: a test for NaN, a choice, a maximum and a minimum.
RELEASE = "13.0"  # Others differ, above all in the spare code that they add for divergent shuffles.
SKIPPED = 77

RECIPE = re.compile(
    r"/\* Recipe:(?P<notes>.*?)\*/\n//! \[(?P<name>[\w-]+)\]\n(?P<code>.*?)//! \[(?P=name)\]", re.S
)
CALLS_A_LIBRARY = re.compile(r"<bitlane/(array|cuda|sim)\.h>")
PLAIN_DEFINITION = re.compile(r"^(?!__global__|__device__|BL_|template)(?=\w[^=\n]*\()", re.M)


def inline_recipes() -> list[re.Match[str]]:
    """The recipes that can run in a kernel."""
    return [
        recipe
        for path in sorted(ROOT.glob("chapters/*/*recipes.c*"))
        for recipe in RECIPE.finditer(path.read_text("utf-8"))
        if not CALLS_A_LIBRARY.search(recipe["code"])
    ]


def for_the_device(code: str) -> str:
    code = PLAIN_DEFINITION.sub("__device__ ", code)
    code = code.replace("__device__ bl_status", "bl_status")  # It launches a kernel.
    return code.replace("__global__", 'extern "C" __global__').replace("_Alignas", "__align__")


def instruction_counts(cubin: bytes) -> dict[str, int]:
    """A cubin is an ELF file with a section for each kernel. An instruction takes 16 bytes."""
    (table,) = struct.unpack_from("<Q", cubin, 0x28)
    entry_size, entries, names_entry = struct.unpack_from("<3H", cubin, 0x3A)
    sections = [
        struct.unpack_from("<I20xQQ", cubin, table + i * entry_size) for i in range(entries)
    ]
    names = cubin[sections[names_entry][1] :]
    nop = 0x918  # The opcode, in an instruction's low 12 bits, of the padding.
    counts = {}
    for name_at, start, size in sections:
        name = names[name_at : names.index(0, name_at)].decode()
        if name.startswith(".text."):
            code = struct.iter_unpack("<H14x", cubin[start : start + size])
            counts[name.removeprefix(".text.")] = sum(low & 0xFFF != nop for (low,) in code)
    return counts


def compile_and_count(nvcc: str, recipes: str) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "recipes.h").write_text(for_the_device(recipes), "utf-8")
        cubin = Path(folder, "costs.cubin")
        flags = ["-std=c++17", "-arch=sm_90", "--cubin", "-I", folder, "-I", str(ROOT / "src")]
        subprocess.run([nvcc, *flags, "-o", cubin, HERE / "costs.cu"], check=True)
        return instruction_counts(cubin.read_bytes())


def main() -> int:
    if len(sys.argv) < 2 or not sys.argv[1]:
        print("Skipped: there is no nvcc.")
        return SKIPPED
    rivals = (HERE / "costs.cu").read_text("utf-8")
    code, faults = "", []
    for recipe in inline_recipes():
        if f"[{recipe['name']}]" in rivals:
            code += recipe["code"]
        elif "* CUDA:" in recipe["notes"]:
            faults.append(f"[{recipe['name']}] names CUDA's way, and has no rival in costs.cu")

    counts = compile_and_count(sys.argv[1], code)
    over = set()
    print(f"{'':32}ours rival")
    for name in sorted(name.removeprefix("rival_") for name in counts if name.startswith("rival_")):
        ours, rival = counts.get(f"ours_{name}") or counts[name], counts[f"rival_{name}"]
        print(f"{name:32}{ours:4} {rival:5}")
        if ours - (CLAMP if name.startswith("saturating_") else 0) > MOST * rival:
            over.add(name)
    faults += [f"{name} costs over a quarter more" for name in sorted(over - {"dear_on_purpose"})]
    if "dear_on_purpose" not in over:
        faults.append("a kernel that costs too much went unnoticed")
    for fault in faults:
        print("FAILED:", fault)
    version = subprocess.check_output([sys.argv[1], "--version"], text=True)
    if faults and f"release {RELEASE}," not in version:
        print(f"Skipped: the limits are for nvcc {RELEASE}, and this is another release.")
        return SKIPPED
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
