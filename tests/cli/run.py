"""Runs one test module for CTest: run.py MODULE. Exits 77 if it cannot run here."""

import importlib.util
import sys
import unittest

missing = [
    name
    for name in ("gguf", "ml_dtypes", "numpy", "safetensors")
    if not importlib.util.find_spec(name)
]
if missing:
    print(f"Skipped: no {', '.join(missing)}. Install tests/requirements.txt.")
    sys.exit(77)

result = unittest.main(module=sys.argv[1], argv=sys.argv[:1] + sys.argv[2:], exit=False).result
if not result.wasSuccessful():
    sys.exit(1)
for _, reason in result.skipped:
    print("Skipped:", reason)
sys.exit(77 if result.skipped else 0)
