"""A real model, downloaded by name, against gguf."""

import oracle
from safetensors.numpy import load_file
from support import CommandTest, metadata

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class RealModel(CommandTest):
    def download(self) -> str:
        try:
            from huggingface_hub import hf_hub_download

            return hf_hub_download(MODEL, "model.safetensors")
        except (ImportError, OSError) as error:
            self.skipTest(f"cannot download {MODEL}: {error}")

    def test_the_bytes_equal_ggufs_and_the_model_round_trips(self) -> None:
        path = self.download()
        original = load_file(path)
        for name in ("q4_0", "q8_0"):
            run = self.works(f"quantize -o q.safetensors --format {name}", path)
            self.assertIn("103 tensors quantised, 1 unchanged", run.stdout)
            self.works("dequantize q.safetensors -o back.safetensors")
            stored, back = load_file("q.safetensors"), load_file("back.safetensors")
            self.assertEqual(back.keys(), original.keys())
            self.assertEqual(metadata("back.safetensors"), metadata(path))
            for tensor, x in original.items():
                with self.subTest(format=name, tensor=tensor):
                    if x.dtype.kind == "f":
                        expected = oracle.quantize(x, name)
                        self.assertEqual(stored[tensor].tobytes(), expected.data)
                        self.assert_same(back[tensor], expected.decoded)
                    else:
                        self.assert_same(back[tensor], x)
