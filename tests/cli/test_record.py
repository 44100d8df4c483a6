"""The metadata entry. version1.safetensors is a file as release 0.1.0 wrote it: never remake it."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import oracle
from safetensors.numpy import load_file, save_file
from support import CommandTest, load, metadata, record

VERSION_1 = Path(__file__).with_name("version1.safetensors")
RAMP = (np.arange(64, dtype=np.float32).reshape(2, 32) - 20.25) / 8


def original(name: str) -> np.ndarray:
    """What the file's tensor of this name was made from. Its name starts with its format."""
    return RAMP[:, :3].copy() if name.endswith(".odd") else oracle.usable(RAMP, name)


class Version1(CommandTest):
    def test_it_still_opens(self) -> None:
        self.works("dequantize -o back.safetensors", str(VERSION_1))
        back = load_file("back.safetensors")
        self.assertEqual(len(back), 19)
        for name, values in back.items():
            self.assert_same(values, oracle.quantize(original(name), name.split(".")[0]).decoded)

    def test_it_is_still_what_we_write(self) -> None:
        for name, stored in load(VERSION_1).items():
            save_file({name: original(name)}, "in.safetensors")
            self.works("quantize in.safetensors -o q.safetensors --format", name.split(".")[0])
            written = json.loads(metadata("q.safetensors")["bitlane"])
            self.assertEqual(written, {"version": 1, "tensors": {name: record(VERSION_1)[name]}})
            self.assertEqual(load("q.safetensors")[name], stored)


class OtherRecords(CommandTest):
    LINE = "dequantize q.safetensors -o back.safetensors"

    def save(self, entry: str) -> None:
        save_file({"w": np.zeros((2, 18), np.uint8)}, "q.safetensors", {"bitlane": entry})

    def save_changed(self, version: int = 1, name: str = "w", **changes: Any) -> None:
        tensor = {"format": "q4_0", "dtype": "F32", "shape": [2, 32], "scale": 1} | changes
        self.save(json.dumps({"version": version, "tensors": {name: tensor}}))

    def test_unknown_members_and_absent_tensors_are_ignored(self) -> None:
        self.save_changed(comment="new")
        self.assertIn("1 tensor dequantised", self.works(self.LINE).stdout)
        self.save_changed(name="gone")
        self.assertIn("0 tensors dequantised", self.works(self.LINE).stdout)

    def test_a_later_version_or_format_asks_for_an_upgrade(self) -> None:
        self.save_changed(version=2)
        self.refuses("version 2.*upgrade", self.LINE)
        self.save_changed(format="q3_k")
        self.refuses("'q3_k' is unknown; a later bitlane", self.LINE)

    def test_a_record_must_agree_with_the_data(self) -> None:
        changes: list[dict[str, Any]] = [
            {"shape": [2, 64]},
            {"shape": [64]},
            {"shape": [2, 33]},
            {"format": "q8_0"},
            {"dtype": "I32"},
        ]
        for change in changes:
            self.save_changed(**change)
            self.refuses("tensor 'w'.*would not be stored as U8", self.LINE)
        for scale in (0, -1, 1e300, "1"):
            self.save_changed(scale=scale)
            self.refuses("scale must be a positive float", self.LINE)

    def test_damage(self) -> None:
        for entry, cause in (("{", "bad JSON"), ("[]", "not an object"), ("{}", "lacks a version")):
            self.save(entry)
            self.refuses(f"metadata entry 'bitlane'.*{cause}", self.LINE)
