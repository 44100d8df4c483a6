"""Runs every formatter and linter over the project, or over the files named: see `./lab lint`."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
C_SUFFIXES = {".c", ".h", ".cpp", ".cu", ".cuh"}

Command = list[str | Path]


def project_files() -> list[Path]:
    """Every file of the project. It does not ask git, so that it works in an archive too."""
    files: list[Path] = []
    for entry in sorted(ROOT.iterdir()):
        is_ours = entry.name == ".ci" or not entry.name.startswith((".", "build", "answers"))
        if is_ours:
            files += [path for path in [entry, *sorted(entry.rglob("*"))] if path.is_file()]
    return files


def is_shell(path: Path) -> bool:
    with path.open("rb") as file:
        first_line = file.readline(80).rstrip()
    return path.suffix == ".sh" or (first_line.startswith(b"#!") and first_line.endswith(b"sh"))


def unwrapped(path: Path, arguments: list[str]) -> tuple[Path, list[str]]:
    """Turns the simulator's build of a kernel's wrapper into one of the kernel itself."""
    if not path.name.endswith(".cu.cpp"):
        return path, arguments
    prelude, kernel = re.findall(r'#include [<"](.*)[>"]', path.read_text())
    flags = [argument for argument in arguments if argument != str(path)]
    return Path(kernel), [*flags, "-include", prelude, "-x", "c++", kernel]


def tidy_commands(files: list[Path], build: Path, scratch: Path) -> list[Command]:
    """One clang-tidy run for each of the files that the build compiles with the host's compiler.

    The build compiles some files several times, and clang-tidy would check them as often, so it
    gets a database with one entry a file.
    """
    entries: dict[Path, dict[str, object]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path, arguments = unwrapped(Path(entry["file"]), shlex.split(entry["command"]))
        # clang-tidy reads a kernel's file as C++, which has no <<< >>>.
        is_readable = path.resolve() in files and "<<<" not in path.read_text()
        if is_readable and Path(arguments[0]).name != "nvcc":
            arguments = [flag for flag in arguments if flag != "-mfpmath=387"]  # only gcc has it
            command = {"directory": entry["directory"], "file": str(path), "arguments": arguments}
            entries.setdefault(path, command)
    (scratch / "compile_commands.json").write_text(json.dumps(list(entries.values())))
    # Warnings are the compilers' job, and clang does not know all of gcc's options.
    return [["clang-tidy", "--quiet", "-p", scratch, "--extra-arg=-w", path] for path in entries]


def all_commands(files: list[Path], build: Path, scratch: Path) -> list[Command]:
    c_files = [path for path in files if path.suffix in C_SUFFIXES]
    python_files = [path for path in files if path.suffix == ".py"]
    shell_files = [path for path in files if is_shell(path)]
    commands: list[Command] = []
    if c_files:
        commands.append(["clang-format", "--dry-run", "--Werror", *c_files])
    if shell_files:
        commands.append(["shellcheck", "--external-sources", *shell_files])
    if python_files:
        commands.append([sys.executable, "-m", "ruff", "check", "--no-cache", *python_files])
        commands.append([sys.executable, "-m", "ruff", "format", "--diff", "-n", *python_files])
    # These tests have no annotations, and a module with the name of another folder's.
    typed_files = [path for path in python_files if path.parent != ROOT / "tests/run"]
    if typed_files:
        commands.append([sys.executable, "-m", "mypy", "--cache-dir", build / "mypy", *typed_files])
    return commands + tidy_commands(c_files, build, scratch)


def passes(command: Command) -> bool:
    result = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if result.returncode != 0:
        print(result.stdout, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./lab lint", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build")
    arguments = parser.parse_args()
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    files = [path.resolve() for path in arguments.files] or project_files()

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        commands = all_commands(files, arguments.build.resolve(), Path(scratch))
        results = list(pool.map(passes, commands))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
