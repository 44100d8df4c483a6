"""quantize and dequantize, against gguf, ml_dtypes and NumPy."""

import os
import pty
import re
import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np
import oracle
from safetensors.numpy import load_file, save_file
from support import BITLANE, CommandTest, Stored, load, metadata, record, weights

QUANTIZE = "quantize in.safetensors -o q.safetensors"
DEQUANTIZE = "dequantize q.safetensors -o back.safetensors"


class Formats(CommandTest):
    def test_the_oracle_knows_every_format(self) -> None:
        listed = re.findall(
            r"^  (?:integers|blocks|floats) +(.*)", self.works("quantize -h").stdout, re.M
        )
        self.assertEqual(sorted(" ".join(listed).split()), sorted(oracle.FORMATS))

    def test_safetensors_round_trip(self) -> None:
        for name in oracle.FORMATS:
            with self.subTest(name):
                length = oracle.whole_blocks(96, name)
                x = oracle.usable(weights(3, 250, length), name)  # More than one chunk.
                expected = oracle.quantize(x, name)
                save_file({"w": x}, "in.safetensors")
                self.works(f"{QUANTIZE} --format {name}")
                table = oracle.INTEGERS | oracle.FLOATS
                dtype = table[name][-1] if name in table else "U8"
                row = len(expected.data) // 750 if dtype == "U8" else length
                self.assertEqual(load("q.safetensors")["w"], (dtype, [3, 250, row], expected.data))
                entry = record("q.safetensors")["w"]
                self.assertEqual(np.float32(entry.pop("scale")), expected.scale)
                self.assertEqual(entry, {"format": name, "dtype": "F32", "shape": [3, 250, length]})
                self.works(DEQUANTIZE)
                self.assert_same(load_file("back.safetensors")["w"], expected.decoded)

    def test_npy_round_trip_with_the_flags_that_quantize_prints(self) -> None:
        for name in oracle.FORMATS:
            with self.subTest(name):
                x = oracle.usable(weights(5, 64), name)
                expected = oracle.quantize(x, name)
                np.save("in.npy", x)
                run = self.works(f"quantize in.npy -o q.npy --format {name}")
                self.assertEqual(np.load("q.npy").tobytes(), expected.data)
                self.works("dequantize q.npy -o back.npy " + run.stdout.split("it with: ")[1])
                self.assert_same(np.load("back.npy"), expected.decoded)

    def test_gguf_takes_our_blocks_as_they_are(self) -> None:
        x = weights(4, 64)
        np.save("in.npy", x)
        for name, blocks in oracle.BLOCKS.items():
            self.works(f"quantize in.npy -o q.npy --format {name}")
            self.assert_same(np.load("q.npy"), blocks.encode(x))

    def test_threads_give_the_same_bytes_and_the_first_odd_index(self) -> None:
        x = weights(1100, 1024)
        x[1090, 5] = x[70, 3] = 0
        expected = oracle.quantize(x, "q4_0").data
        x[1090, 5] = x[70, 3] = np.nan
        np.save("in.npy", x)
        run = self.works("quantize in.npy -o q.npy --format q4_0", OMP_NUM_THREADS="5")
        self.assertEqual(np.load("q.npy").tobytes(), expected)
        self.assertIn("2 values not finite as f32, first NaN at index 71683 [70, 3]", run.stderr)

    def test_every_input_dtype_comes_back_as_it_was(self) -> None:
        for dtype in (np.float16, ml_dtypes.bfloat16, np.float64):
            with self.subTest(dtype):
                x = weights(1100, 64).astype(dtype)
                expected = oracle.quantize(x.astype(np.float32), "q8_0")
                save_file({"w": x}, "in.safetensors")
                self.works(f"{QUANTIZE} --format q8_0")
                self.works(DEQUANTIZE)
                self.assertEqual(load("q.safetensors")["w"].data, expected.data)
                restored = expected.decoded.astype(dtype).tobytes()
                original = load("in.safetensors")["w"]
                self.assertEqual(load("back.safetensors")["w"], original._replace(data=restored))

    def test_bf16_is_restored_as_f32_in_a_npy(self) -> None:
        x = weights(32).astype(ml_dtypes.bfloat16)
        save_file({"w": x}, "in.safetensors")
        self.works(f"{QUANTIZE} --format f16")
        self.works("dequantize q.safetensors -o back.npy")
        self.assert_same(np.load("back.npy"), x.astype(np.float32))

    def test_rows_that_end_within_a_byte_are_stored_as_one(self) -> None:
        for name in ("i4", "e2m1", "e3m2"):
            for shape in ((), (3,), (3, 5), (2, 3), (3, 21847)):
                with self.subTest(name=name, shape=shape):
                    x = weights(*shape)
                    expected = oracle.quantize(x.reshape(-1), name)
                    save_file({"w": x}, "in.safetensors")
                    self.works(f"{QUANTIZE} --format {name}")
                    self.works(DEQUANTIZE)
                    stored = Stored("U8", [len(expected.data)], expected.data)
                    self.assertEqual(load("q.safetensors")["w"], stored)
                    self.assert_same(
                        load_file("back.safetensors")["w"], expected.decoded.reshape(shape)
                    )

    def test_a_scalar_stays_a_scalar_in_a_npy(self) -> None:
        np.save("in.npy", np.float32(1.5))
        self.works("quantize in.npy -o q.npy --format e4m3")
        self.works("dequantize q.npy -o back.npy --format e4m3")
        self.assert_same(np.load("back.npy"), np.load("in.npy"))

    def test_a_npy_says_when_it_cannot_keep_the_shape(self) -> None:
        np.save("in.npy", np.array([3, -2, 5], np.float32))
        run = self.works("quantize in.npy -o q.npy --format int4 --scale 1")
        self.assertEqual(np.load("q.npy").tobytes().hex(" "), "e3 05")
        self.assertIn("Only a .safetensors file keeps the shape [3]", run.stdout)


class Scales(CommandTest):
    def test_a_given_scale_divides(self) -> None:
        x = weights(4, 32)
        save_file({"w": x}, "in.safetensors")
        for name in ("i8", "u4", "e4m3", "e2m1"):
            expected = oracle.quantize(x, name, 0.3)
            self.works(f"{QUANTIZE} --format {name} --scale 0.3")
            self.works(DEQUANTIZE)
            self.assertEqual(load("q.safetensors")["w"].data, expected.data)
            self.assert_same(load_file("back.safetensors")["w"], expected.decoded)

    def test_auto_fits_a_float_format(self) -> None:
        x = weights(4, 32) / 100
        save_file({"w": x}, "in.safetensors")
        run = self.works(f"{QUANTIZE} --format e4m3 --scale auto")
        expected = oracle.quantize(x, "e4m3", np.abs(x).max() / np.float32(448))
        self.assertEqual(load("q.safetensors")["w"].data, expected.data)
        self.assertEqual(run.stderr, "")

    def test_extreme_magnitudes_still_give_a_usable_scale(self) -> None:
        for value in (0, 1e-45, float(np.finfo(np.float32).max)):
            for name in ("i4", "i8", "u8", "i16", "u16"):
                save_file({"w": np.array([value, 0], np.float32)}, "in.safetensors")
                self.assertNotIn("range", self.works(f"{QUANTIZE} --format {name}").stderr)
                self.works(DEQUANTIZE)
                back = load_file("back.safetensors")["w"]
                np.testing.assert_allclose(back, [value, 0], rtol=1e-6, atol=1e-38)

    def test_an_unsigned_scale_comes_from_what_it_can_store(self) -> None:
        save_file({"w": np.array([-100, -3, 0.5, 1], np.float32)}, "in.safetensors")
        for name in ("u4", "u8", "u16"):
            run = self.works(f"{QUANTIZE} --format {name}")
            self.assertRegex(run.stderr, r"\A.* 2 values outside .* negative ones are lost\n\Z")
            self.works(DEQUANTIZE)
            step = 1 / oracle.INTEGERS[name][1]
            back = load_file("back.safetensors")["w"]
            np.testing.assert_allclose(back, [0, 0, 0.5, 1], atol=0.51 * step)
        save_file({"w": np.array([-100, -np.inf, np.nan], np.float32)}, "in.safetensors")
        self.works(f"{QUANTIZE} --format u4")
        self.assertEqual(record("q.safetensors")["w"]["scale"], 1)

    def test_bad_scales(self) -> None:
        for scale in ("0", "-1", "nan", "inf", "1e-60", "1e60"):
            self.refuses("must be a positive number", f"{QUANTIZE} --format i8 --scale {scale}")
        self.refuses("comma is ambiguous", f"{QUANTIZE} --format i8 --scale 0,5")
        self.refuses("takes no --scale", f"{QUANTIZE} --format q4_0 --scale 2")


class Warnings(CommandTest):
    def quantize(self, value: float, flags: str) -> tuple[str, float]:
        x = np.ones((2, 64))
        x[1, 6] = value
        save_file({"fine": np.ones(32), "layer.w": x}, "in.safetensors")
        run = self.works(f"{QUANTIZE} {flags}")
        self.assertRegex(run.stderr, r"\A[^\n]*tensor 'layer.w' [^\n]* index 70 \[1, 6\][^\n]*\n\Z")
        self.assertNotRegex(run.stdout, "nan|inf")
        self.works(DEQUANTIZE)
        return run.stderr, load_file("back.safetensors")["layer.w"][1, 6]

    def test_a_block_scale_that_overflows(self) -> None:
        for name, largest in (("q4_0", 65504 * 8), ("q8_0", 65504 * 127)):
            warning, stored = self.quantize(1e7, f"--format {name}")
            self.assertIn("scale overflows", warning)
            self.assertEqual(stored, largest)

    def test_values_that_are_not_finite(self) -> None:
        for value, name, expected in (
            (np.nan, "q4_0", 0),
            (np.nan, "mxfp4", 0),
            (np.nan, "i8", 0),
            (np.inf, "i8", 1),  # The scale comes from the finite values.
            (1e300, "i8", 1),
            (-np.inf, "e4m3", -448),
        ):
            warning, stored = self.quantize(value, f"--format {name}")
            self.assertIn("not finite", warning)
            self.assertEqual(stored, expected)

    def test_values_that_saturate(self) -> None:
        for value, flags, expected in (
            (128, "i8 --scale 1", 127),
            (-129, "i8 --scale 1", -128),
            (-1, "u8", 0),
            (900, "e4m3", 448),
            (-1, "e8m0", 2.0**-127),
        ):
            warning, stored = self.quantize(value, f"--format {flags}")
            self.assertIn("outside the range", warning)
            self.assertEqual(stored, expected)

    def test_a_tensor_that_vanishes(self) -> None:
        save_file({"small": weights(32) / 100, "zeros": np.zeros(32)}, "in.safetensors")
        warning = self.works(f"{QUANTIZE} --format e2m1").stderr
        self.assertRegex(warning, r"\A.*'small' .* became 0; try --scale auto\n\Z")
        self.assertEqual(self.works(f"{QUANTIZE} --format e2m1 --scale auto").stderr, "")


class Models(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.tensors = {
            "embed.w": weights(1101, 64),
            "head.w": weights(1, 32, seed=2),
            "ids": np.arange(70000),
            "mask": np.array([True, False, True]),
            "odd": weights(32, 33),
            "half": weights(5).astype(np.float16),
        }
        save_file(self.tensors, "in.safetensors", {"format": "pt", "note": 'a "b"\n\u00e9\0'})

    def test_what_cannot_be_quantised_is_carried_and_named(self) -> None:
        run = self.works(f"{QUANTIZE} --format q4_0")
        self.assertRegex(run.stdout, r"ids .* unchanged: dtype I64")
        self.assertRegex(run.stdout, r"odd .* unchanged: rows of 33 are not whole blocks of 32")
        self.assertIn("2 tensors quantised, 4 unchanged", run.stdout)
        self.works(DEQUANTIZE)
        back = load_file("back.safetensors")
        self.assertEqual(back.keys(), self.tensors.keys())
        for name, x in self.tensors.items():
            expected = oracle.quantize(x, "q4_0").decoded if name.endswith(".w") else x
            self.assert_same(back[name], expected)

    def test_metadata_is_kept_and_ours_leaves_with_the_quantisation(self) -> None:
        self.works(f"{QUANTIZE} --format q4_0")
        self.works(DEQUANTIZE)
        original = metadata("in.safetensors")
        self.assertLess(original.items(), metadata("q.safetensors").items())
        self.assertEqual(metadata("back.safetensors"), original)

    def test_every_tensor_is_aligned_in_the_output(self) -> None:
        self.works(f"{QUANTIZE} --format mxfp4")
        data = Path("q.safetensors").read_bytes()
        for name in ("ids", "odd", "half"):
            x = self.tensors[name]
            self.assertEqual(data.index(x.tobytes()) % x.itemsize, 0)

    def test_the_report_gives_true_sizes_and_errors(self) -> None:
        x = self.tensors["embed.w"]
        error = np.abs(oracle.quantize(x, "q8_0").decoded.astype(np.float64) - x)
        out = self.works(f"{QUANTIZE} --format q8_0 --device cpu").stdout
        line = re.search(r"embed.w +281.9 kB +74.9 kB +(\S+) +(\S+) +[\d.]+ \w?B/s", out)
        assert line, out
        rms = np.sqrt(np.mean(error**2))
        np.testing.assert_allclose([float(line[1]), float(line[2])], [rms, error.max()], rtol=1e-3)
        self.assertIn("Device: cpu", out)

    def test_errors_are_true_at_any_magnitude(self) -> None:
        for magnitude, first in ((1e-30, 0), (1e30, 0), (1, np.nan), (1, 1e4)):
            x = weights(5000) * np.float32(magnitude)
            x[0] = first
            np.save("x.npy", x)
            out = self.works(f"quantize x.npy -o q.npy --format e4m3 --scale {magnitude}").stdout
            error = np.abs(oracle.quantize(x, "e4m3", magnitude).decoded.astype(np.float64) - x)
            shown = [float(word) for word in out.splitlines()[2].split()[5:7]]
            expected = [np.sqrt(np.nanmean(error**2)), np.nanmax(error)]
            np.testing.assert_allclose(shown, expected, rtol=1e-3)

    def test_a_second_pass_takes_what_the_first_left(self) -> None:
        self.works("quantize in.safetensors -o first.safetensors --format q4_0")
        run = self.works("quantize first.safetensors -o q.safetensors --format f16")
        self.assertRegex(run.stdout, "embed.w .* unchanged: already q4_0")
        self.works(DEQUANTIZE)
        back = load_file("back.safetensors")
        for name, kind in (("embed.w", "q4_0"), ("odd", "f16")):
            self.assert_same(back[name], oracle.quantize(self.tensors[name], kind).decoded)

    def test_choosing_tensors(self) -> None:
        self.works(f"{QUANTIZE} --format i8 --tensor head.w --tensor ids")
        self.assertEqual(load("q.safetensors").keys(), {"head.w", "ids"})
        to_npy = "quantize in.safetensors -o q.npy --format q8_0"
        self.refuses("choose one with --tensor", to_npy)
        self.refuses("did you mean 'head.w'", f"{to_npy} --tensor HEAD")
        self.refuses("no tensor 'tail'", f"{to_npy} --tensor tail")
        self.works(f"{to_npy} --tensor head.w")
        self.assertEqual(np.load("q.npy").shape, (1, 34))

    def test_inspect(self) -> None:
        self.works(f"{QUANTIZE} --format q4_0")
        out = self.works("inspect q.safetensors").stdout
        self.assertIn(f"6 tensors, {sum(x.size for x in self.tensors.values())} values", out)
        self.assertIn("metadata format: pt", out)
        self.assertRegex(out, r"embed.w +U8 +\[1101, 36\] +39.6 kB +q4_0 of F32 \[1101, 64\]\n")
        self.assertRegex(out, r"ids +I64 +\[70000\] +560.0 kB\n")
        self.works(f"{QUANTIZE} --format i8 --scale 0.1")
        out = self.works("inspect in.safetensors q.safetensors").stdout
        self.assertRegex(out, r"(?s)\Ain.safetensors: .*\n\nq.safetensors: .*, scale 0.1\n")

    def test_progress_shows_only_on_a_terminal(self) -> None:
        self.assertEqual(self.works(f"{QUANTIZE} --format i8").stderr, "")
        ours, theirs = pty.openpty()
        words = [BITLANE, *QUANTIZE.split(), "--format", "i8"]
        subprocess.run(words, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        os.write(theirs, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(ours, 4096)
        os.close(ours)
        os.close(theirs)
        self.assertRegex(shown.decode(), r"Quantising \[[#.]+\] +\d+%")
        self.assertRegex(shown.decode(), r"\r +\rend")


class WithNoRecord(CommandTest):
    def test_a_npy_needs_its_format_and_scale(self) -> None:
        np.save("q.npy", np.zeros((2, 20), np.uint8))
        line = "dequantize q.npy -o back.npy"
        self.refuses("--format", line)
        self.refuses("needs the --scale", f"{line} --format u8")
        self.refuses("rows of 20 bytes are no whole number of q4_0", f"{line} --format q4_0")
        self.refuses("no whole number of e2m3", f"{line} --format e2m3")
        self.refuses("takes no --scale", f"{line} --format q4_0 --scale 2")
        np.save("q.npy", weights(2, 18))
        self.refuses("no tensor here has a dtype", f"{line} --format q4_0")

    def test_flags_may_not_contradict_a_record(self) -> None:
        save_file({"w": weights(32)}, "in.safetensors")
        self.works(f"{QUANTIZE} --format i8 --scale 0.5")
        self.works(f"{DEQUANTIZE} --format int8 --scale .5")
        self.refuses("records it as i8", f"{DEQUANTIZE} --format u8")
        self.refuses("records its scale as 0.5", f"{DEQUANTIZE} --scale 2")

    def test_standard_narrow_dtypes_need_no_flags(self) -> None:
        x = weights(4, 8).astype(ml_dtypes.float8_e4m3fn)
        save_file({"w": x, "half": np.ones(2, np.float16)}, "q.safetensors")
        self.works(DEQUANTIZE)
        self.assert_same(load_file("back.safetensors")["w"], x.astype(np.float32))
        self.assert_same(load_file("back.safetensors")["half"], np.ones(2, np.float16))

    def test_npy_files_that_ml_dtypes_saves(self) -> None:
        for name in ("bf16", "e4m3", "e5m2"):
            x = weights(4, 8).astype(oracle.FLOATS[name][0])
            np.save("raw.npy", x)
            self.refuses("raw bytes", "quantize raw.npy -o q.npy --format i8")
            self.works(f"dequantize raw.npy -o back.npy --format {name}")
            self.assert_same(np.load("back.npy"), x.astype(np.float32))

    def test_unpacked_sub_byte_floats_are_not_taken_for_packed_ones(self) -> None:
        np.save("raw.npy", weights(4, 6).astype(ml_dtypes.float4_e2m1fn))
        self.refuses("one value a byte", "dequantize raw.npy -o back.npy --format e2m1")

    def test_a_file_with_nothing_to_convert_is_copied_with_a_warning(self) -> None:
        save_file({"ids": np.arange(3)}, "in.safetensors")
        self.assertIn("no tensor", self.works(f"{QUANTIZE} --format i8").stderr)
        self.assertIn("no tensor", self.works(DEQUANTIZE).stderr)
        self.assertEqual(load("back.safetensors"), load("in.safetensors"))

    def test_a_npy_cannot_carry_bf16(self) -> None:
        save_file({"w": weights(3).astype(ml_dtypes.bfloat16)}, "in.safetensors")
        self.refuses("stays BF16", "quantize in.safetensors -o q.npy --format q4_0")
