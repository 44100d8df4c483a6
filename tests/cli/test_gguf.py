"""GGUF files, against the gguf package."""

import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import oracle
from gguf import GGMLQuantizationType as Type
from gguf import GGUFValue, LlamaFileType
from gguf import GGUFValueType as Value
from safetensors.numpy import load_file
from support import Blocks, CommandTest, Stored, peak_megabytes, save_gguf, weights

QUANTIZE = "quantize in.gguf -o q.gguf --format"
FILE_TYPE = "general.file_type"
X = weights(4, 64)


def tensors(path: str) -> dict[str, Stored]:
    """Also holds the file to llama.cpp's layout: in the header's order, padded and no more."""
    reader = gguf.GGUFReader(path)
    end = reader.data_offset
    for item in reader.tensors:
        assert item.data_offset == end
        end += gguf.GGUFWriter.ggml_pad(int(item.n_bytes), int(reader.alignment))
    assert not reader.tensors or end == Path(path).stat().st_size
    return {
        t.name: Stored(t.tensor_type.name, t.shape.tolist()[::-1], t.data.tobytes())
        for t in reader.tensors
    }


def entries(path: str) -> dict[str, bytes]:
    fields = gguf.GGUFReader(path).fields
    return {key: b"".join(part.tobytes() for part in field.parts) for key, field in fields.items()}


def value(path: str, key: str) -> Any:
    field = gguf.GGUFReader(path).get_field(key)
    return field.contents() if field else None


def junk(kind: Type, rows: int = 2) -> Blocks:
    size = gguf.GGML_QUANT_SIZES[kind][1] * 3
    return Blocks(kind, np.random.default_rng(1).integers(256, size=(rows, size), dtype=np.uint8))


def encoded(x: np.ndarray, kind: Type) -> Blocks:
    return Blocks(kind, gguf.quants.quantize(x, kind))


def labelled(file_type: LlamaFileType) -> dict[str, GGUFValue]:
    return {FILE_TYPE: GGUFValue(file_type, Value.UINT32)}


# These write what the gguf package will not.


def string(text: bytes) -> bytes:
    return struct.pack("<Q", len(text)) + text


def entry(key: bytes, kind: int, data: bytes) -> bytes:
    return string(key) + struct.pack("<I", kind) + data


def array(kind: int, count: int, data: bytes = b"") -> bytes:
    return struct.pack("<IQ", kind, count) + data


def info(name: bytes = b"w", dims: tuple[int, ...] = (64, 4), kind: int = 0, at: int = 0) -> bytes:
    return string(name) + struct.pack(f"<I{len(dims)}QIQ", len(dims), *dims, kind, at)


def gguf_bytes(
    pairs: list[bytes], infos: list[bytes], data: bytes = b"", version: int = 3
) -> bytes:
    header = b"GGUF" + struct.pack("<IQQ", version, len(infos), len(pairs))
    header += b"".join(pairs + infos)
    return header + bytes(-len(header) % 32) + data


class Conversions(CommandTest):
    def test_each_format_from_each_float_and_back(self) -> None:
        x = weights(3, 130, 192)  # Three experts, and more than one chunk.
        sources: dict[str, np.ndarray | Blocks] = {
            "f32": x,
            "f16": x.astype(np.float16),
            "f64": x.astype(np.float64),
            "bf16": encoded(x, Type.BF16),
        }
        values = {"f32": x, "f64": x} | {n: oracle.quantize(x, n).decoded for n in ("f16", "bf16")}
        save_gguf("in.gguf", sources, labelled(LlamaFileType.MOSTLY_F16))
        for name in (*oracle.BLOCKS, "f16", "bf16"):
            with self.subTest(name):
                self.assertEqual(self.works(QUANTIZE, name).stderr, "")
                self.works("dequantize q.gguf -o back.gguf")
                stored, back = tensors("q.gguf"), tensors("back.gguf")
                self.assertEqual(list(stored), list(sources))
                label = "MOSTLY_" + name.upper().replace("MXFP4", "MXFP4_MOE")
                self.assertEqual(value("q.gguf", FILE_TYPE), LlamaFileType[label])
                for source, floats in values.items():
                    expected = oracle.quantize(floats, name)
                    self.assertEqual(stored[source], (name.upper(), [*x.shape], expected.data))
                    if name in oracle.BLOCKS:
                        restored = ("F32", [*x.shape], expected.decoded.tobytes())
                        self.assertEqual(back[source], restored)
                if name in oracle.BLOCKS:
                    self.assertEqual(value("back.gguf", FILE_TYPE), LlamaFileType.ALL_F32)
                    version = value("q.gguf", "general.quantization_version")
                    self.assertEqual(version, gguf.GGML_QUANT_VERSION)

    def test_every_other_type_is_carried_over(self) -> None:
        floats = (Type.F16, Type.BF16, Type.F32, Type.F64)
        # ggml and the releases of gguf disagree on the size of Q8_1, which no model has.
        others = {k.name: junk(k) for k in Type if k not in (*floats, Type.Q8_1)}
        others["large"] = junk(Type.Q4_K, rows=100)
        save_gguf("in.gguf", {"w": X, **others})
        run = self.works(QUANTIZE, "q8_0")
        self.assertRegex(run.stdout, "Q6_K .* unchanged: already Q6_K")
        before, after = tensors("in.gguf"), tensors("q.gguf")
        self.assertEqual(after, before | {"w": after["w"]})
        listing = self.works("inspect q.gguf").stdout
        for name, stored in after.items():
            self.assertRegex(listing, rf"\n{name} +{stored.dtype} +\{stored.shape} ")

    def test_what_llama_cpp_needs_left_alone(self) -> None:
        spared = {
            "output_norm.weight": weights(64),
            "one_row.weight": weights(1, 1, 64),
            "odd.weight": weights(64, 48),
        } | dict.fromkeys(
            (
                "blk.0.attn_q_norm.weight",
                "blk.0.attn_conv_base.weight",
                "blk.0.attn_norm_2.weight",
                "blk.0.attn_q_clip.weight",
                "blk.0.ffn_resid_alpha.weight",
                "blk.0.indexer_compressor_ape.weight",
                "convnext.0.dw.weight",
                "posnet.0.conv1.weight",
                "blk.0.ffn_gate_inp.weight",
                "blk.0.ffn_up_exps.bias",
                "blk.0.ssm_a",
                "blk.0.ssm_conv1d.weight",
                "blk.0.time_mix_w1.weight",
                "enc.blk.0.attn_rel_b.weight",
                "position_embd.weight",
                "token_types.weight",
                "v.patch_embd.weight",
            ),
            X,
        )
        taken = ("token_embd.weight", "blk.0.ffn_gate.weight", "blk.0.time_mix_key.weight", "a_b")
        save_gguf("in.gguf", spared | dict.fromkeys(taken, X))
        run = self.works(QUANTIZE, "q4_0")
        self.assertRegex(run.stdout, "odd.weight .* rows of 48 are not whole blocks")
        before, after = tensors("in.gguf"), tensors("q.gguf")
        self.assertEqual(tuple(name for name in before if before[name] != after[name]), taken)
        self.assertEqual(value("q.gguf", FILE_TYPE), LlamaFileType.MOSTLY_Q4_0)

    def test_an_embedding_that_is_also_the_output_is_never_nvfp4(self) -> None:
        for other, expected in (("output.weight", "NVFP4"), ("blk.0.ffn_up.weight", "F32")):
            save_gguf("in.gguf", {"token_embd.weight": X, other: X})
            self.works(QUANTIZE, "nvfp4")
            self.assertEqual(tensors("q.gguf")["token_embd.weight"].dtype, expected)

    def test_keeping_an_output_that_the_file_lacks_keeps_nothing_else(self) -> None:
        save_gguf("in.gguf", {"token_embd.weight": X, "blk.0.attn_output.weight": X})
        for typed in ("output.weight", "lm_head", "embed"):
            warning = self.works(f"{QUANTIZE} q4_0 --keep {typed}").stderr
            self.assertIn(f"--keep '{typed}'; did you mean 'token_embd'?", warning)
            self.assertEqual({t.dtype for t in tensors("q.gguf").values()}, {"Q4_0"})
        save_gguf("in.gguf", {"output.weight": X, "blk.0.attn_output.weight": X})
        self.assertIn("mean 'output.weight'", self.works(f"{QUANTIZE} q4_0 --keep lm_head").stderr)
        self.works(f"{QUANTIZE} q4_0 --keep output.weight")
        self.assertEqual([t.dtype for t in tensors("q.gguf").values()], ["F32", "Q4_0"])

    def test_going_from_one_format_to_another_is_explained(self) -> None:
        q8 = encoded(X, Type.Q8_0)
        save_gguf("in.gguf", {"w": q8, "norm": X[0]})
        self.assertRegex(self.works(QUANTIZE, "q4_0").stderr, "'w' is already.*bitlane dequantize")
        self.assertNotIn("dequantize", self.works(QUANTIZE, "q8_0").stderr)
        self.refuses("names what is read", "dequantize in.gguf -o back.gguf --format f16")
        save_gguf("in.gguf", {"v": q8, "k": junk(Type.Q4_K), "w": q8})
        self.assertRegex(self.works(QUANTIZE, "q4_0").stderr, "'k' is already.*llama-quantize")

    def test_what_a_gguf_cannot_record(self) -> None:
        save_gguf("in.gguf", {"w": X})
        for name in oracle.FORMATS:
            if name not in (*oracle.BLOCKS, "f16", "bf16"):
                self.refuses(f"not write {name} in a GGUF; choose from .*q4_0", QUANTIZE, name)
        for scale in ("2", "auto"):
            self.refuses("cannot record a --scale", f"{QUANTIZE} f16 --scale {scale}")

    def test_to_the_other_kinds_of_file(self) -> None:
        expected = oracle.quantize(X, "q4_0").decoded
        save_gguf("in.gguf", {"q": encoded(X, Type.Q4_0), "w": X, "k": junk(Type.Q4_K)})
        self.refuses("'k' is Q4_K.*only a GGUF", "dequantize in.gguf -o back.safetensors")
        self.works("dequantize in.gguf -o q.npy --tensor q")
        self.assert_same(np.load("q.npy"), expected)
        run = self.works("quantize in.gguf -o q.safetensors --format i8 --tensor q --tensor w")
        self.assertIn("metadata is left out", run.stdout)
        self.works("dequantize q.safetensors -o back.safetensors")
        self.assert_same(load_file("back.safetensors")["q"], expected)
        self.assert_same(load_file("back.safetensors")["w"], oracle.quantize(X, "i8").decoded)

    def test_dequantize_says_what_it_leaves_undone(self) -> None:
        q8 = encoded(X, Type.Q8_0)
        save_gguf("in.gguf", {"k": junk(Type.Q4_K), "up.weight": q8, "up.scale": weights(1)})
        warnings = self.works("dequantize in.gguf -o back.gguf").stderr
        self.assertIn("left 1 tensor quantised, such as 'k' in Q4_K", warnings)
        self.assertIn("'up.scale', is not applied", warnings)
        self.assertEqual(tensors("back.gguf")["k"], tensors("in.gguf")["k"])


class Metadata(CommandTest):
    def test_every_kind_of_value_is_shown_and_carried_exactly(self) -> None:
        samples: list[tuple[Value, Any, str]] = [
            (Value.UINT8, 255, "255"),
            (Value.INT8, -128, "-128"),
            (Value.UINT16, 65535, "65535"),
            (Value.INT16, -2, "-2"),
            (Value.UINT32, 2**32 - 1, "4294967295"),
            (Value.INT32, 7, "7"),
            (Value.UINT64, 2**64 - 1, str(2**64 - 1)),
            (Value.INT64, -(2**63), str(-(2**63))),
            (Value.FLOAT32, 1e-5, "1e-05"),
            (Value.FLOAT64, 0.1, "0.1"),
            (Value.BOOL, True, "true"),
            (Value.STRING, "\u5c42\0\n", "\u5c42\\x00\\x0a"),
            (Value.STRING, b"caf\xe9\x9b", r"caf\xe9\x9b"),
            (Value.ARRAY, [f"word {i}" for i in range(3000)], "string[3000]"),
            (Value.ARRAY, [[1, 2], [3]], "array[2]"),
            (Value.ARRAY, [[["a", ""]], [["b"]]], "array[2]"),
        ]
        pairs = {f"k\u00e9y.{i}": GGUFValue(x, kind) for i, (kind, x, _) in enumerate(samples)}
        save_gguf("in.gguf", {"w": X}, pairs)
        shown = self.works("inspect in.gguf").stdout
        for key, (_, _, text) in zip(pairs, samples, strict=True):
            self.assertIn(f"metadata {key}: {text}\n", shown)
        self.works(QUANTIZE, "q4_0")
        before, after = entries("in.gguf"), entries("q.gguf")
        self.assertEqual(list(after), [*before, FILE_TYPE, "general.quantization_version"])
        del before["GGUF.kv_count"]
        self.assertLess(before.items(), after.items())

    def file_type_after(self, line: str, model: Mapping[str, np.ndarray | Blocks]) -> Any:
        save_gguf("in.gguf", model, labelled(LlamaFileType.MOSTLY_Q4_K_M))
        self.works(line)
        return value("q.gguf", FILE_TYPE)

    def test_the_file_type_is_that_of_most_matrices(self) -> None:
        k, q5, q8 = junk(Type.Q4_K), junk(Type.Q5_0), encoded(X, Type.Q8_0)
        dequantize, quantize = "dequantize in.gguf -o q.gguf", f"{QUANTIZE} q4_0"
        cases: list[tuple[str, list[np.ndarray | Blocks], str]] = [
            (quantize, [], "MOSTLY_Q4_K_M"),
            (quantize, [k, k, X], "MOSTLY_Q4_K_M"),
            (quantize, [k, X], "MOSTLY_Q4_0"),
            (quantize, [X, X[0], X[1]], "MOSTLY_Q4_0"),
            (f"{quantize} --keep 0", [weights(99, 64), X, X], "MOSTLY_Q4_0"),
            (f"{quantize} --tensor 2", [k, k, q5], "MOSTLY_Q5_0"),
            (dequantize, [k, k, q8], "MOSTLY_Q4_K_M"),
            (dequantize, [k, q8, q8], "ALL_F32"),
        ]
        for line, model, expected in cases:
            found = self.file_type_after(line, {str(i): x for i, x in enumerate(model)})
            self.assertEqual(found, LlamaFileType[expected], line)
        self.assertIsNone(self.file_type_after(f"{quantize} --tensor k", {"k": k, "a": X, "b": X}))

    def test_the_parts_of_a_split_model(self) -> None:
        writer = gguf.GGUFWriter("in.gguf", "llama", split_max_tensors=2, small_first_shard=True)
        writer.add_file_type(LlamaFileType.ALL_F32)
        for name in "abc":
            writer.add_tensor(name, X)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        for part, file_type in ((1, None), (2, LlamaFileType.MOSTLY_Q8_0)):
            source = f"in-0000{part}-of-00003.gguf"
            run = self.works(f"quantize {source} -o q.gguf --format q8_0")
            self.assertRegex(run.stderr, f"part {part} of 3.*NAME-0000{part}-of-00003.gguf")
            self.assertEqual(value("q.gguf", FILE_TYPE), file_type)
            for key in ("split.no", "split.count", "split.tensors.count"):
                self.assertEqual(entries("q.gguf")[key], entries(source)[key])
        self.works(f"quantize {source} -o q.gguf --format q8_0 --tensor a")
        self.assertNotIn("split", " ".join(entries("q.gguf")))


class Layouts(CommandTest):
    def converts(self, data: bytes) -> None:
        Path("in.gguf").write_bytes(data)
        self.works(QUANTIZE, "q4_0")
        self.assertEqual(tensors("q.gguf")["w"].data, oracle.quantize(X, "q4_0").data)

    def rejects(self, data: bytes, cause: str) -> None:
        Path("in.gguf").write_bytes(data)
        self.refuses(f"in.gguf: .*{cause}", QUANTIZE, "q4_0")

    def test_alignments(self) -> None:
        for alignment in (1, 8, 64, 4096):
            save_gguf("in.gguf", {"v": weights(3), "w": X, "z": weights(5)}, alignment=alignment)
            self.converts(Path("in.gguf").read_bytes())
            self.assertEqual(gguf.GGUFReader("q.gguf").alignment, alignment)
            self.assertEqual(tensors("q.gguf")["z"], tensors("in.gguf")["z"])
        for kind, data in ((Value.UINT32, 0), (Value.UINT32, 24), (Value.INT32, 32)):
            pair = entry(b"general.alignment", kind, struct.pack("<I", data))
            self.rejects(gguf_bytes([pair], []), f"general.alignment is {data}, and must be")

    def test_versions_and_byte_order(self) -> None:
        self.converts(gguf_bytes([], [info()], X.tobytes(), version=2))
        self.assertEqual(value("q.gguf", "GGUF.version"), 2)
        for version in (0, 1, 4):
            self.rejects(gguf_bytes([], [], version=version), f"GGUF version {version};")
        save_gguf("in.gguf", {"w": X.copy()}, endianess=gguf.GGUFEndian.BIG)
        self.refuses("big-endian", QUANTIZE, "q4_0")

    def test_any_order_gaps_scalars_and_no_last_padding(self) -> None:
        infos = [info(b"scalar", (), at=2048), info(b"empty", (64, 0), at=32), info(at=32)]
        self.converts(gguf_bytes([], infos, (bytes(32) + X.tobytes()).ljust(2048) + b"1234"))
        self.assertEqual(tensors("q.gguf")["scalar"], ("F32", [], b"1234"))

    def test_a_vocabulary_alone(self) -> None:
        pair = entry(b"tokenizer.ggml.tokens", Value.ARRAY, array(Value.STRING, 1, string(b"a")))
        padded = gguf_bytes([pair, entry(b"empty", Value.ARRAY, array(Value.INT8, 0))], [])
        bare = gguf_bytes([pair], []).rstrip(b"\0")
        for data in (padded, bare):
            Path("in.gguf").write_bytes(data)
            self.assertIn("no tensor could be converted", self.works(QUANTIZE, "q4_0").stderr)
            self.assertEqual(entries("q.gguf"), entries("in.gguf"))

    def test_any_name_survives_and_none_reaches_the_terminal_raw(self) -> None:
        for name in (b"", "\u5c42.\U0001f600".encode(), b"\x1b[2J", b"\xff\x9b", b"w" * 3000):
            Path("in.gguf").write_bytes(gguf_bytes([], [info(name)], X.tobytes()))
            shown = self.works(QUANTIZE, "q4_0").stdout + self.works("inspect q.gguf").stdout
            self.assertIn(info(name, kind=Type.Q4_0), Path("q.gguf").read_bytes())
            self.assertNotRegex(shown, "[\x1b\x9b\ufffd]")
        for name in (b"\xff", b"__metadata__"):
            Path("in.gguf").write_bytes(gguf_bytes([], [info(name)], X.tobytes()))
            self.refuses("safetensors cannot name", "quantize in.gguf -o q.safetensors --format i8")

    def test_bad_tensors(self) -> None:
        for infos, cause in (
            ([info(kind=4)], "'w': its type, 4, is unknown"),
            ([info(kind=2**32 - 1)], "its type, 4294967295, is unknown"),
            ([info(kind=Type.Q4_K)], "rows of 64 are not whole Q4_K blocks of 256"),
            ([info(dims=(1,) * 65)], "limit on rank is 64"),
            ([info(dims=(2**32, 2**32))], "overflows"),
            ([info(dims=(2**64 - 1,))], "overflows"),
            ([info(at=2**64 - 32)], "overflows"),
            ([info(at=2**62)], "truncated"),
            ([info(at=4)], "no multiple of the alignment"),
            ([info(b"a\0b")], r"'a\\x00b' has a NUL"),
            ([info(dims=(128,)), info(dims=(128,), at=512)], "name 'w' is repeated"),
            ([info(b"a"), info(b"b", (8,), at=992)], "'a' and 'b' overlap"),
            ([info(b"a", (256,), Type.Q4_K), info(b"b", (8,), at=992)], "'a' has more data"),
            ([info(dims=(8,))], "992 extra bytes"),
        ):
            self.rejects(gguf_bytes([], infos, X.tobytes()), cause)

    def test_bad_metadata(self) -> None:
        flag = entry(b"k", Value.BOOL, b"\1")
        for pairs, cause in (
            ([flag, flag], "key 'k' is repeated"),
            ([entry(b"k", 13, b"\1")], "'k': the type of value 13 is unknown"),
            ([entry(b"k", Value.ARRAY, array(99, 0))], "the type of value 99 is unknown"),
            ([entry(b"k", Value.ARRAY, array(Value.ARRAY, 1) * 100)], "nested too deeply"),
        ):
            self.rejects(gguf_bytes(pairs, []), cause)

    def test_past_a_limit_nothing_large_is_allocated(self) -> None:
        _, baseline = peak_megabytes("--version")
        for data, cause in (
            (b"GGUF" + struct.pack("<IQQ", 3, 100_001, 0), "too many tensors"),
            (b"GGUF" + struct.pack("<IQQ", 3, 0, 100_001), "too many metadata entries"),
            (b"GGUF" + struct.pack("<IQQ", 3, 100_000, 100_000), "truncated"),
            *(
                (gguf_bytes([entry(b"k", kind, claim)], []), cause)
                for count, cause in ((2**64 - 1, "limit is 100000000"), (8_000_000, "truncated"))
                for kind, claim in (
                    (Value.STRING, struct.pack("<Q", count)),
                    (Value.ARRAY, array(Value.STRING, count)),
                    (Value.ARRAY, array(Value.FLOAT64, count)),
                )
            ),
        ):
            self.rejects(data, cause)
            self.assertLess(peak_megabytes("inspect", "in.gguf")[1], baseline + 50)

    def test_a_download_cut_at_any_point(self) -> None:
        save_gguf("whole.gguf", {"w": X}, {"words": GGUFValue(["a", "bc"], Value.ARRAY)})
        data = Path("whole.gguf").read_bytes()
        for size in (*range(1, len(data) - X.nbytes + 2), len(data) - 1):
            self.rejects(data[:size], "truncated")
