"""Running the command in a scratch folder, and making and reading its files."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import numpy as np
import safetensors

BITLANE = os.environ["BITLANE"]
Run = subprocess.CompletedProcess[str]


class Stored(NamedTuple):
    dtype: str
    shape: list[int]
    data: bytes


def weights(*shape: int, seed: int = 1) -> np.ndarray:
    return np.random.default_rng(seed).standard_normal(shape).astype(np.float32)


def entry(dtype: str, shape: list[Any], begin: int, end: int) -> dict[str, Any]:
    return {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}


def safetensors_bytes(header: dict[str, Any] | bytes, data: bytes = b"") -> bytes:
    """A file with any header at all, for what the safetensors library will not write."""
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def npy_bytes(dictionary: str, data: bytes = b"") -> bytes:
    text = dictionary.encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text + data


class Blocks(NamedTuple):
    """A GGUF's tensor of a type that NumPy lacks, as rows of bytes."""

    kind: gguf.GGMLQuantizationType
    rows: np.ndarray


def save_gguf(
    path: str,
    tensors: Mapping[str, np.ndarray | Blocks],
    entries: Mapping[str, gguf.GGUFValue] | None = None,
    alignment: int | None = None,
    endianess: gguf.GGUFEndian = gguf.GGUFEndian.LITTLE,
) -> None:
    writer = gguf.GGUFWriter(path, "llama", endianess=endianess)
    if alignment:
        writer.add_custom_alignment(alignment)
    for key, value in (entries or {}).items():
        writer.add_key_value(key, value.value, value.type, value.sub_type)
    for name, x in tensors.items():
        if isinstance(x, Blocks):
            writer.add_tensor(name, x.rows, raw_dtype=x.kind)
        else:
            writer.add_tensor(name, x)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def load(path: str | Path) -> dict[str, Stored]:
    """The tensors as the safetensors library reads them, whether or not NumPy has their dtype."""
    tensors = safetensors.deserialize(Path(path).read_bytes())
    return {name: Stored(t["dtype"], t["shape"], bytes(t["data"])) for name, t in tensors}


def metadata(path: str | Path) -> dict[str, str]:
    with safetensors.safe_open(path, "np") as file:
        return file.metadata() or {}


def record(path: str | Path) -> dict[str, Any]:
    return json.loads(metadata(path)["bitlane"])["tensors"]


def peak_megabytes(*words: str) -> tuple[int, float]:
    """Runs the command, and returns its exit status and the most memory that it held."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen([BITLANE, *words], stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_maxrss * 1024 / 1e6


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    program = BITLANE

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="bitlane test ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def launch(self, line: str, *words: str, **environment: str) -> Run:
        """Runs the words of `line`, then `words`, which may hold spaces."""
        return subprocess.run(
            [self.program, *line.split(), *words],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
            env=os.environ | environment,
        )

    def works(self, line: str, *words: str, **environment: str) -> Run:
        run = self.launch(line, *words, **environment)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run

    def refuses(self, cause: str, line: str, *words: str, status: int = 1, **env: str) -> None:
        """The command must fail with one line that matches `cause`, and create no file."""
        before = sorted(os.listdir())
        run = self.launch(line, *words, **env)
        self.assertRegex(run.stderr, rf"\Abitlane: [^\n]*{cause}[^\n]*\n\Z")
        self.assertEqual(run.returncode, status)
        self.assertEqual(sorted(os.listdir()), before)

    def assert_same(self, actual: np.ndarray, expected: np.ndarray) -> None:
        np.testing.assert_array_equal(actual, expected, strict=True)
