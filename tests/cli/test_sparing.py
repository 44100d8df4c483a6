"""What quantize leaves alone, and the warnings about what it should have."""

from collections.abc import Mapping

import ml_dtypes
import numpy as np
import oracle
from safetensors.numpy import load_file, save_file
from support import CommandTest, load, record, weights

QUANTIZE = "quantize in.safetensors -o q.safetensors --format q4_0"
DEQUANTIZE = "dequantize in.safetensors -o back.safetensors"
FP8 = weights(64, 64).astype(ml_dtypes.float8_e4m3fn)
SCALES = np.geomspace(1e-6, 2e-4, 128, dtype=np.float32).reshape(2, 64)


class SparingTest(CommandTest):
    def quantised(self, *words: str) -> set[str]:
        """The tensors that change. All others must be as they were."""
        self.warnings = self.works(QUANTIZE, *words).stderr
        before, after = load("in.safetensors"), load("q.safetensors")
        self.assertEqual(before.keys(), after.keys())
        changed = {name for name in before if before[name] != after[name]}
        self.assertEqual(changed, record("q.safetensors").keys())
        return changed


class Flags(SparingTest):
    MATRICES = frozenset({"embed.w", "layers.1.w", "layers.10.w", "layers.1.w2", "experts[0]"})

    def setUp(self) -> None:
        super().setUp()
        gains = np.full(64, 0.3, np.float32)
        gains[::32] = 20
        tensors = {name: weights(2, 32) for name in self.MATRICES}
        tensors |= {"experts[0]": weights(2, 2, 32), "ln.gain": gains, "bias": weights(32)}
        save_file(tensors, "in.safetensors")

    def test_the_default_takes_vectors_too_and_names_the_flag(self) -> None:
        self.assertEqual(self.quantised(), self.MATRICES | {"ln.gain", "bias"})
        self.assertRegex(self.warnings, "'ln.gain', 62 of 64 values became 0.*--weights")
        self.assertRegex(self.warnings, "2 1-D tensors, such as .*--weights")

    def test_a_norm_is_worth_a_warning_in_any_small_format(self) -> None:
        save_file({"w": weights(2, 32), "LayerNorm.w": 1 + weights(32) / 9}, "in.safetensors")
        self.assertIn("--weights", self.works(f"{QUANTIZE} --format q8_0").stderr)
        self.assertEqual(self.works(f"{QUANTIZE} --format f16").stderr, "")

    def test_a_matrix_that_mostly_vanishes(self) -> None:
        x = weights(4, 32)
        x[0, 0] = 100
        save_file({"w": x}, "in.safetensors")
        zeros = np.count_nonzero(oracle.quantize(x, "i4").decoded == 0)
        warning = self.works(f"{QUANTIZE} --format i4").stderr
        self.assertRegex(warning, f"'w', {zeros} of 128 values became 0.*--keep")

    def test_weights(self) -> None:
        self.assertEqual(self.quantised("--weights"), self.MATRICES)
        self.assertEqual(self.warnings, "")

    def test_keep(self) -> None:
        for patterns, kept in (
            (["embed"], {"embed.w"}),
            (["*embed*"], {"embed.w"}),
            (["layers.1.w"], {"layers.1.w"}),  # A whole name is no part of another.
            (["layers.1."], {"layers.1.w", "layers.1.w2"}),
            (["layers.?.w", "e*"], {"layers.1.w", "embed.w", "experts[0]"}),
            (["layers.[0-9][0-9].*"], {"layers.10.w"}),
            ([" embed ", "layers.1.w\r"], {"embed.w", "layers.1.w"}),
            (["experts[0]"], {"experts[0]"}),
        ):
            flags = [f"--keep={pattern}" for pattern in patterns]
            self.assertEqual(self.quantised("--weights", *flags), self.MATRICES - kept)
            self.assertEqual(self.warnings, "")

    def test_a_pattern_that_matches_nothing_is_named(self) -> None:
        for pattern in ("", "Embed", "embed,layers", ".*embed.*", "["):
            self.assertEqual(self.quantised("--weights", "--keep", pattern), self.MATRICES)
            self.assertIn(f"no tensor matches --keep '{pattern}'", self.warnings)

    def test_a_near_miss_gets_a_pattern_that_works(self) -> None:
        for typed, guess, kept in (
            ("?.w2", "*?.w2*", "layers.1.w2"),
            ("*.10", "*.10*", "layers.10.w"),
            ("re:.*embed.*", "*embed*", "embed.w"),
            (r"^layers\.10\.w$", "*layers.10.w*", "layers.10.w"),
            ("EMBED", "*embed*", "embed.w"),
            ("token_embd", "embed", "embed.w"),
        ):
            self.quantised("--weights", "--keep", typed)
            self.assertIn(f"did you mean '{guess}'?", self.warnings)
            self.assertEqual(self.quantised("--weights", "--keep", guess), self.MATRICES - {kept})
        for typed in ("", "$", "lm_head", "embed,layers"):
            self.quantised("--weights", "--keep", typed)
            self.assertIn("one pattern to each --keep", self.warnings)

    def test_an_option_is_not_taken_for_a_missing_pattern(self) -> None:
        self.refuses("--keep needs a value", f"{QUANTIZE} --keep --weights", status=2)
        self.assertEqual(self.quantised("--weights", "--keep=--weights"), self.MATRICES)

    def test_the_limit_on_patterns(self) -> None:
        self.refuses("limit is 1000", QUANTIZE, *(f"--keep=x{i}*" for i in range(1001)))


class OtherToolsCheckpoints(SparingTest):
    def save(self, tensors: Mapping[str, np.ndarray]) -> None:
        save_file({"head.weight": weights(2, 32), **tensors}, "in.safetensors")

    def test_scales_stay_with_their_weights(self) -> None:
        words, packed = np.ones((8, 64), np.int32), np.ones((64, 32), np.uint8)
        for role, x, others in (
            ("weight", FP8, "weight_scale input_scale"),
            ("weight", FP8, "weight_scale_inv"),
            ("weight", FP8, "scale"),
            ("weight", FP8, "scale_weight"),
            ("down_proj", FP8, "down_proj_scale"),
            ("qweight", words, "scales zeros"),  # GPTQ and AWQ
            ("weight", words.view(np.uint32), "scales biases"),  # MLX
            ("weight_packed", words, "weight_scale weight_global_scale weight_zero_point"),
            ("weight", packed, "weight.absmax weight.quant_map weight.nested_absmax"),
            ("weight", packed.view(np.int8), "SCB"),
            ("W_q", packed, "scale zero"),  # HQQ
        ):
            with self.subTest(others):
                self.save({f"mlp.{role}": x} | {f"mlp.{name}": SCALES for name in others.split()})
                self.assertEqual(self.quantised(), {"head.weight"})

    def test_the_weights_may_be_in_another_shard(self) -> None:
        self.save({"mlp.weight_scale_inv": SCALES})
        self.assertEqual(self.quantised(), {"head.weight"})

    def test_other_things_called_scale_are_quantised(self) -> None:
        plain = {name: weights(2, 32) for name in ("norm.scale", "layer_scale", "scales")}
        self.save(plain | {"norm.ids": np.arange(3)})
        self.assertEqual(self.quantised(), {"head.weight", *plain})
        self.save({"mlp.weight": FP8, "norm.scale": weights(2, 32)})
        self.assertEqual(self.quantised(), {"head.weight", "norm.scale"})

    def test_dequantize_names_the_scale_that_it_does_not_apply(self) -> None:
        for role in ("weight_scale", "weight_scale_inv", "scale", "scale_weight"):
            self.save({"mlp.weight": FP8, "mlp.input_scale": SCALES, f"mlp.{role}": SCALES})
            for line in (DEQUANTIZE, "dequantize in.safetensors -o w.npy --tensor mlp.weight"):
                warning = self.works(line).stderr
                self.assertRegex(warning, rf"\A.*'mlp.weight'.*'mlp.{role}', is not applied\n\Z")
            back = load_file("back.safetensors")
            self.assert_same(back["mlp.weight"], FP8.astype(np.float32))
            self.assert_same(back[f"mlp.{role}"], SCALES)

    def test_dequantize_misses_a_scale_only_where_others_have_one(self) -> None:
        self.save({"b.weight": FP8})
        self.assertEqual(self.works(DEQUANTIZE).stderr, "")
        self.save({"a.weight": FP8, "a.weight_scale": SCALES, "b.weight": FP8})
        self.assertIn("'b.weight' has no scale in this file", self.works(DEQUANTIZE).stderr)
