"""Checks the chapters' PTX listings against what nvcc makes of their kernels.

Usage: ptx.py check [--nvcc NVCC] [LISTINGS...]     every chapter's, if none is named
       ptx.py show [--nvcc NVCC] SOURCE KERNEL      the kernel's PTX, to copy from

A listing starts with "//! name: source kernel". Its instructions must appear in that kernel one
after another, except across a line of "...". Comments and the numbers of registers do not count.
"""

import argparse
import functools
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "13.0"  # the nvcc that the listings quote; others choose other instructions
SKIP = 77


@functools.cache
def compile_to_ptx(nvcc: str, source: str) -> str:
    includes = [f"-I{folder}" for folder in ("src", "kernels", "chapters/support")]
    command = [nvcc, "-ptx", "-arch=sm_90", "-std=c++17", "-x", "cu", *includes, source]
    return subprocess.run(
        [*command, "-o", "-"], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def kernels(nvcc: str, source: str, name: str) -> list[str]:
    """Each kernel with `name` in its mangled name: a template has several."""
    found = re.finditer(r"\.entry (\w+)\(.*?^}", compile_to_ptx(nvcc, source), re.S | re.M)
    return [match[0] for match in found if name in match[1]]


def instructions(ptx: str) -> str:
    """One instruction a line, without what differs between two compilations of the same code."""
    ptx = re.sub(r"//.*", "", ptx)
    ptx = re.sub(r"(%[a-z]+|\$L__BB)[\d_]+", r"\1", ptx)
    ptx = re.sub(r"\w*(param_\d+)", r"\1", ptx)
    return "".join(" ".join(line.split()) + "\n" for line in ptx.splitlines() if line.strip())


def quotes(listing: str, kernel: str) -> bool:
    rest = "\n" + instructions(kernel)
    for run in filter(None, instructions(listing).split("...\n")):
        _, found, rest = rest.partition("\n" + run)
        if not found:
            return False
        rest = "\n" + rest
    return True


def check(nvcc: str, files: list[Path]) -> int:
    listings = [part for file in files for part in re.split(r"(?m)^//! ", file.read_text())[1:]]
    stale = 0
    for part in listings:
        heading, listing = part.split("\n", 1)
        _, source, name = heading.split()
        if not any(quotes(listing, kernel) for kernel in kernels(nvcc, source, name)):
            print(f"nvcc's output does not hold the listing {heading}")
            stale += 1
    print(f"{len(listings) - stale} of {len(listings)} listings match")
    if stale and f"release {RELEASE}," not in subprocess.check_output([nvcc, "-V"], text=True):
        print(f"skipped: the listings quote nvcc {RELEASE}, and this is another release")
        return SKIP
    return 1 if stale or not listings else 0


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=["check", "show"])
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("names", nargs="*")
    options = parser.parse_intermixed_args()
    if not shutil.which(options.nvcc):
        print("skipped: there is no nvcc")
        return SKIP
    if options.action == "check":
        files = [Path(name) for name in options.names]
        return check(options.nvcc, files or sorted(ROOT.glob("chapters/*/listings.ptx")))
    for kernel in kernels(options.nvcc, *options.names):
        print(re.sub(r"(?m)^\t", "", kernel).replace(" \t", " "))
    return 0


if __name__ == "__main__":
    sys.exit(main())
