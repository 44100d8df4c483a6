"""Memory does not grow with the model, and the limit on tensors can be reached."""

import json
import os
import struct

import numpy as np
import oracle
from safetensors import safe_open
from support import CommandTest, entry, peak_megabytes, safetensors_bytes, weights


class Large(CommandTest):
    def test_five_gigabytes_in_under_256_megabytes(self) -> None:
        rows, columns = 305_176, 4096
        size = rows * columns * 4
        last_row = weights(1, columns)
        header = json.dumps({"w": entry("F32", [rows, columns], 0, size)}).encode()
        with open("in.safetensors", "wb") as file:  # Sparse: all zeros but the last row.
            file.write(struct.pack("<Q", len(header)) + header)
            file.seek(size - last_row.nbytes, os.SEEK_CUR)
            file.write(last_row.tobytes())
        line = "quantize in.safetensors -o q.safetensors --format q4_0 --device cpu"
        status, megabytes = peak_megabytes(*line.split())
        self.assertEqual(status, 0)
        self.assertLess(megabytes, 256)
        with safe_open("q.safetensors", "np") as result:
            stored = result.get_slice("w")[rows - 1 :]
        self.assertEqual(stored.tobytes(), oracle.quantize(last_row, "q4_0").data)

    def test_as_many_tensors_as_the_limit_allows(self) -> None:
        count = 100_000
        header = {f"layer.{i}.w": entry("F32", [1, 1], 4 * i, 4 * i + 4) for i in range(count)}
        with open("in.safetensors", "wb") as file:
            file.write(safetensors_bytes(header, np.arange(count, dtype=np.float32).tobytes()))
        self.works("quantize in.safetensors -o q.safetensors --format i8 --device cpu")
        self.works("dequantize q.safetensors -o last.npy --tensor layer.99999.w")
        np.testing.assert_allclose(np.load("last.npy"), [[99_999]], rtol=1e-6)

        chosen = list(header)[::5]
        flags = [f"--tensor={name}" for name in chosen] + [f"--keep={name}" for name in chosen[1:]]
        run = self.works("quantize in.safetensors -o q.safetensors --format i8", *flags)
        self.assertIn("1 tensor quantised, 19999 unchanged", run.stdout)
