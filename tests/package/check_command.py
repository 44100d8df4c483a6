"""Checks that a `bitlane` quantises a file as gguf does: check_command.py [EMULATOR...] BITLANE"""

import subprocess
import sys
import tempfile
from pathlib import Path

import gguf
import numpy as np

weights = np.random.default_rng(0).standard_normal((8, 96), dtype=np.float32)
with tempfile.TemporaryDirectory() as folder:
    source, result = Path(folder, "weights.npy"), Path(folder, "q4_0.npy")
    np.save(source, weights)
    arguments = ["quantize", str(source), "-o", str(result), "--format", "q4_0"]
    subprocess.run([*sys.argv[1:], *arguments], check=True)
    expected = gguf.quants.quantize(weights, gguf.GGMLQuantizationType.Q4_0)
    np.testing.assert_array_equal(np.load(result), expected, strict=True)
