"""Files as NumPy and safetensors really write them, near misses, and limits."""

import gzip
import io
import json
import os
import pickle
import struct
from pathlib import Path

import numpy as np
import oracle
from safetensors.numpy import load_file, save, save_file
from support import (
    CommandTest,
    entry,
    load,
    npy_bytes,
    peak_megabytes,
    safetensors_bytes,
    weights,
)

X = weights(3, 32)
X_ENTRY = entry("F32", [3, 32], 0, X.nbytes)
X_DICTIONARY = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 32), }"


def saved(array: np.ndarray, version: tuple[int, int] | None = None) -> bytes:
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


class FileTest(CommandTest):
    def reads_as(self, data: bytes, expected: np.ndarray) -> None:
        Path("in").write_bytes(data)
        self.works("quantize in -o out.npy --format f16")
        self.assert_same(np.load("out.npy"), expected.astype(np.float16))

    def rejects(self, data: bytes, cause: str) -> None:
        Path("in").write_bytes(data)
        self.refuses(f"in: .*{cause}", "quantize in -o out.safetensors --format i8")


class Npy(FileTest):
    def test_versions(self) -> None:
        for version in ((1, 0), (2, 0), (3, 0)):
            self.reads_as(saved(X, version), X)

    def test_byte_order_and_fortran_order(self) -> None:
        for dtype in ("<f2", ">f2", "<f4", ">f4", "<f8", ">f8"):
            for order in (np.ascontiguousarray, np.asfortranarray):
                x = order(weights(7, 3, 1, 3400).astype(dtype))  # A chunk ends within a row.
                self.reads_as(saved(x), x)

    def test_carried_arrays_become_little_endian_and_c_order(self) -> None:
        for dtype in ("?", "i1", ">i2", ">u4", ">i8", ">c8"):
            x = np.asfortranarray((np.arange(24).reshape(2, 3, 4) * 5).astype(dtype))
            np.save("in.npy", x)
            self.works("quantize in.npy -o out.safetensors --format i8")
            self.assert_same(load_file("out.safetensors")["in"], x.astype(dtype.strip(">")))

    def test_scalars_empty_arrays_and_the_highest_rank(self) -> None:
        highest = 64 if int(np.__version__.split(".")[0]) >= 2 else 32
        for shape in ((), (0,), (0, 32), (4, 0), (1,) * highest):
            x = weights(*shape)
            self.reads_as(saved(x), x)
            for name in ("q4_0", "i8", "i4", "e2m3"):
                self.works(f"quantize in -o q.safetensors --format {name}")
                self.works("dequantize q.safetensors -o back.npy")
                self.assertEqual(np.load("back.npy").shape, shape)

    def test_other_writers_headers(self) -> None:
        for dictionary in (
            X_DICTIONARY + " " * 1000 + "\n",
            X_DICTIONARY + " ",  # The data is not aligned.
            '{"shape":(3,32,),"fortran_order":False,"descr":"=f4"}',
            "{u'descr': u'<f4', u'fortran_order': False, u'shape': (3L, 32L)}",
        ):
            self.reads_as(npy_bytes(dictionary, X.tobytes()), X)

    def test_damaged_headers(self) -> None:
        for old, new, cause in (
            ("(3, 32)", "(-3, 32)", "a dimension of 0 or more"),
            ("(3, 32)", "(3.0, 32)", "expected ','"),
            ("(3, 32)", "96", "expected a shape"),
            ("(3, 32)", f"({2**32}, {2**32})", "overflows"),
            ("(3, 32)", f"({2**64 + 96},)", "overflows"),
            ("(3, 32)", "(" + "1, " * 65 + ")", "limit on rank is 64"),
            ("False", "0", "True or False"),
            ("'fortran_order': False, ", "", "lacks"),
            ("'shape'", "'descr'", "repeated key 'descr'"),
            ("'<f4'", "<f4", "quoted string"),
            ("{", "(", "expected '{'"),
            (":", "=", "expected ':'"),
            ("False,", "False", "expected ',' or '}'"),
            ("}", "} x", "expected its end"),
        ):
            self.rejects(npy_bytes(X_DICTIONARY.replace(old, new), X.tobytes()), cause)
        self.rejects(saved(X).replace(b"NUMPY\x01", b"NUMPY\x04"), "version 4.0")
        self.rejects(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", "limit is 100000000")
        self.rejects(saved(X) * 2, "several saved to one file")

    def test_arrays_that_are_not_plain_numbers(self) -> None:
        self.rejects(saved(np.array([{}, 1])), "pickled Python objects")
        self.rejects(saved(np.zeros(2, [("\u03b1", "f4")]), (3, 0)), "structured array")
        self.rejects(saved(np.array(["a"])), "dtype '<U1' is not supported")
        self.rejects(saved(np.zeros(2, np.complex128)), "dtype '<c16' is not supported")

    def test_the_tensor_is_named_after_the_file(self) -> None:
        os.mkdir("a folder")
        for file, name in (
            ("a folder/W\u00e9.NPY", "W\u00e9"),
            ("__metadata__.npy", "tensor"),
            (os.fsdecode(b"caf\xe9.npy"), "tensor"),
        ):
            Path(file).write_bytes(saved(X))
            self.works("quantize -o OUT.SafeTensors --format i8", file)
            self.assertEqual(load("OUT.SafeTensors").keys(), {name})


class Safetensors(FileTest):
    def test_padding_and_unaligned_data(self) -> None:
        text = json.dumps({"w": X_ENTRY}).encode()
        # Some of these lengths begin as a pickle, gzip, a web page or JSON does.
        for length in (*range(len(text), len(text) + 8), 0x280, 0x8B1F, 0x13C, 0x17B):
            self.reads_as(safetensors_bytes(text.ljust(length), X.tobytes()), X)

    def test_other_writers_headers(self) -> None:
        header = {"w": X_ENTRY | {"extra": 1}, "__metadata__": None}
        text = "\n" + json.dumps(header, indent=2)
        self.reads_as(safetensors_bytes(text.encode(), X.tobytes()), X)

    def test_tensors_in_any_order(self) -> None:
        header = {
            "a": entry("F32", [3, 32], 3, 387),
            "empty": entry("F32", [0], 3, 3),
            "z": entry("F6_E2M3", [4], 0, 3),
        }
        Path("in").write_bytes(safetensors_bytes(header, b"xyz" + X.tobytes()))
        self.works("quantize in -o out.safetensors --format q8_0")
        data = {name: stored.data for name, stored in load("out.safetensors").items()}
        self.assertEqual(data, {"a": oracle.quantize(X, "q8_0").data, "empty": b"", "z": b"xyz"})

    def test_no_tensors(self) -> None:
        save_file({}, "in")
        self.works("quantize in -o out.safetensors --format i8")
        self.assertEqual(load("out.safetensors"), {})

    def test_any_name_survives_and_none_reaches_the_terminal_raw(self) -> None:
        names = [
            'a"b\\',
            "../x/y",
            "\u5c42.\u00e9\U0001f600",
            "",
            "%s%n",
            "\x1b[2J\n\x9b",
            "\u00e9" * 3000,
        ]
        tensors = {name: weights(32, seed=i) for i, name in enumerate(names)}
        save_file(tensors, "in")
        shown = self.works("quantize in -o q.safetensors --format q8_0").stdout
        shown += self.works("inspect q.safetensors").stdout
        self.works("dequantize q.safetensors -o back.safetensors")
        for name, x in tensors.items():
            self.assert_same(
                load_file("back.safetensors")[name], oracle.quantize(x, "q8_0").decoded
            )
        self.assertNotRegex(shown, "[\x1b\x9b\ufffd]")
        self.assertIn(r"\x1b[2J\x0a\x9b", shown)
        self.assertIn(names[2], shown)

    def test_bad_entries(self) -> None:
        for tensor, cause in (
            (entry("F31", [1], 0, 4), "dtype 'F31' is unknown"),
            (entry("F32\0", [1], 0, 4), "no dtype"),
            ({"dtype": "F32"}, "no shape"),
            (entry("F32", [-1], 0, 4), "whole numbers"),
            (entry("F32", [1.0], 0, 4), "whole numbers"),
            (entry("F32", [1] * 65, 0, 4), "limit on rank is 64"),
            (entry("F32", [2**32, 2**32], 0, 0), "overflows"),
            (entry("F32", [2], 0, 4), "span 4 bytes, but F32 .2. takes 8"),
            (entry("F32", [1], 4, 0), "in order"),
            (entry("F32", [1], -4, 0), "0 or more"),
            (entry("F4", [7], 0, 4), "no whole number of bytes"),
        ):
            self.rejects(safetensors_bytes({"w": tensor}, b"1234"), f"tensor 'w': .*{cause}")

    def test_bad_layouts(self) -> None:
        first = entry("U8", [4], 0, 4)
        for begin, cause in (
            (0, "'a' and 'b' overlap"),
            (3, "'a' and 'b' overlap"),
            (5, "gap of 1 byte"),
            (2**63 - 5, "gap"),
            (2**64 - 2, "overflows"),
        ):
            header = {"a": first, "b": entry("U8", [4], begin, begin + 4)}
            self.rejects(safetensors_bytes(header, bytes(8)), cause)
        self.rejects(safetensors_bytes({"a": first}, bytes(8)), "4 extra bytes")

    def test_bad_json(self) -> None:
        for text, cause in (
            (b'{"a":1,"a":2}', "duplicate"),
            (b'{"\xe9":1}', "bad JSON at byte 2"),
            (b'{"a":' + b"[" * 10000, "bad JSON"),
            (b'{"__metadata__":{"a":1}}', "'a' must be a string"),
            (b'{"__metadata__":[]}', "must be a JSON object"),
        ):
            self.rejects(safetensors_bytes(text), cause)

    def test_past_a_limit_nothing_large_is_allocated(self) -> None:
        _, baseline = peak_megabytes("--version")
        many = b",".join(b'"%d":{}' % i for i in range(100_002))
        for data, cause in (
            (struct.pack("<Q", 100_000_001) + b"{", "limit is 100000000"),
            (struct.pack("<Q", 2**64 - 1) + b"{", "limit is 100000000"),
            (struct.pack("<Q", 100_000_000) + b"{", "truncated"),
            (safetensors_bytes(b"{" + many + b"}"), "too many tensors: the limit is 100000"),
            (safetensors_bytes(b'{"a":[' + b"{}," * 2_000_000 + b"1]}"), "too many JSON values"),
        ):
            self.rejects(data, cause)
            self.assertLess(peak_megabytes("inspect", "in")[1], baseline + 50)


class NearMisses(FileTest):
    def test_other_kinds_of_file(self) -> None:
        archive = io.BytesIO()
        np.savez(archive, x=X)
        for data, cause in (
            (b"", "empty"),
            (
                b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
                "git lfs pull",
            ),
            (archive.getvalue(), r"unzip a \.npz"),
            (pickle.dumps(X, 2), "pickle"),
            (pickle.dumps(X, 4), "pickle"),
            (pickle.dumps(X, 5), "pickle"),
            (gzip.compress(saved(X), mtime=0), "decompress"),
            (b"tjgg\x03" + bytes(20), "older than GGUF"),
            (b"<!DOCTYPE html><title>404</title>", "web page"),
            (b'{\n  "metadata": {}, "weight_map": {}}', "sharded model"),
            (b"1.0,2.0,3.0\n", "neither"),
        ):
            self.rejects(data, cause)

    def test_a_download_cut_at_any_point(self) -> None:
        for data in (saved(X), save({"w": X})):
            for size in (*range(1, 14), 50, 100, 200, len(data) - 1):
                self.rejects(data[:size], "truncated")

    def test_things_that_are_not_files(self) -> None:
        os.mkfifo("pipe")
        self.refuses("directory", "inspect .")
        self.refuses("pipe or a device", "inspect pipe")
        self.refuses("absent: No such file", "inspect absent")

    def test_content_decides_and_not_the_name(self) -> None:
        Path("wrong.safetensors").write_bytes(saved(np.asfortranarray(X.astype(">f4"))))
        self.assertRegex(
            self.works("inspect wrong.safetensors").stdout, "npy, .*big-endian, Fortran"
        )
