"""Checks that the programs in frozen/ use every public name. With --add, extends them to do so.

Functions, enumerators and structs are added for you. A new macro or template needs a use written by
hand. A line that is there is never rewritten, so a changed signature stays a compile error.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent / "src"
PROGRAM_FOR_HEADER = {
    "cuda.h": "cuda.c",
    "kernel.h": "kernel.cu",
    "mma.h": "kernel.cu",
    "shuffle.h": "kernel.cu",
    "sim.h": "kernel.cu",
}

PUBLIC_NAME = re.compile(r"\b(?!bl_internal_|BL_INTERNAL_)(?:bl|BL)_\w+")
FUNCTION = re.compile(
    r"(?<!>\n)^BL_(?:API|INLINE|DEVICE) ([\w\s*]+?)\s*\b(?P<name>bl_\w+)\(([^()]*)\)", re.M
)
ENUM = re.compile(r"typedef enum (?P<name>bl_\w+)")
ENUMERATOR = re.compile(r"\b(?P<name>BL_\w+) = (-?\w+)\s*[,}]")
STRUCT = re.compile(r"typedef struct[^{};]*\{([^{}]*)\} (?P<name>bl_\w+);")
PINNED = re.compile(r"^(?:FUNCTION|SIZE|VALUE)\((\w+)", re.M)


def code_of(path: Path) -> str:
    """The file's text without its internal parts, comments and strings."""
    text = re.sub(r"@cond INTERNAL.*?@endcond", "", path.read_text(), flags=re.S)
    text = re.sub(r"^(#define \w+).*", r"\1", text, flags=re.M)  # Only a macro's name is public.
    return re.sub(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\n])*"', "", text, flags=re.S)


def struct_lines(header: Path, name: str, body: str) -> list[str]:
    """Asks the compiler for the struct's layout."""
    members = re.findall(r"(\w+)(?:\[[^\]]*\])*\s*[,;]", body)
    prints = [f'printf("SIZE({name}, %zu);\\n", sizeof({name}));']
    prints += [f'printf("MEMBER({name}, {m}, %zu);\\n", offsetof({name}, {m}));' for m in members]
    source = f'#include "{header}"\n#include <stdio.h>\nint main() {{ {" ".join(prints)} }}'
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "layout")
        compiler = ["c++", "-x", "c++", "-", f"-I{SOURCE}", "-o", str(program)]
        subprocess.run(compiler, input=source, text=True, check=True)
        return subprocess.check_output([program], text=True).splitlines()


def lines_to_add(header: Path, missing: set[str]) -> list[str]:
    code = code_of(header)
    lines = [f"VALUE({name}, {v});" for name, v in ENUMERATOR.findall(code) if name in missing]
    lines += [f"SIZE({name}, 4);" for name in ENUM.findall(code) if name in missing]
    for body, name in STRUCT.findall(code):
        if name in missing:
            lines += struct_lines(header, name, body)
    for result, name, parameters in FUNCTION.findall(code):
        if name in missing:
            types = re.sub(r"(?<=[\s*])\w+(?=(\[\w*\])?(,|$))", "", parameters)
            lines.append(f"FUNCTION({name}, {result}, ({' '.join(types.split())}));")
    return list(dict.fromkeys(lines))


def missing_names(headers: list[Path]) -> set[str]:
    """Names that are never used, and those whose type or value could be pinned but is not."""
    public = "\n".join(map(code_of, headers))
    frozen = "\n".join(map(code_of, (HERE / "frozen").iterdir()))
    plumbing = code_of(SOURCE / "bitlane" / "sim" / "internal" / "tensor.h")  # mma.h calls it.
    unused = set(PUBLIC_NAME.findall(public)) - set(PUBLIC_NAME.findall(frozen + plumbing))
    pinnable = {
        match["name"]
        for pattern in (FUNCTION, ENUM, ENUMERATOR, STRUCT)
        for match in pattern.finditer(public)
        if PUBLIC_NAME.match(match["name"])
    }
    return unused | (pinnable - set(PINNED.findall(frozen)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="append the names that are missing")
    headers = sorted((SOURCE / "bitlane").glob("*.h"))
    if parser.parse_args().add:
        missing = missing_names(headers)
        for header in headers:
            if lines := lines_to_add(header, missing):
                program = HERE / "frozen" / PROGRAM_FOR_HEADER.get(header.name, "cpu.c")
                with program.open("a") as file:
                    print(f"\n// {header.name}", *lines, sep="\n", file=file)
                subprocess.run(["clang-format", "-i", program], check=True)
    if missing := missing_names(headers):
        print("These public names are not in tests/package/frozen:", *sorted(missing))
        print("Run `python3 tests/package/freeze.py --add`, and write a use of any that remain.")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
