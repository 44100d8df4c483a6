"""The GPU path gives the CPU's bytes. BITLANE is the real command, or one on the simulator."""

from pathlib import Path

import oracle
from safetensors.numpy import save_file
from support import CommandTest, weights


class Devices(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        tensors = {"w": weights(5, 96), "odd": weights(3, 7)}
        save_file(tensors, "in.safetensors")
        run = self.launch("quantize in.safetensors -o q.safetensors --format i8 --device cuda")
        if run.stderr.startswith("bitlane: --device cuda:"):
            self.skipTest(run.stderr)

    def test_both_devices_write_the_same_files(self) -> None:
        for name in oracle.FORMATS:
            for line in (f"quantize in.safetensors --format {name}", "dequantize q.safetensors"):
                for device in ("cpu", "cuda"):
                    run = self.works(f"{line} -o {device}.safetensors --device {device}")
                    self.assertIn(f"Device: {device}", run.stdout)
                written = Path("cuda.safetensors").replace("q.safetensors")
                self.assertEqual(written.read_bytes(), Path("cpu.safetensors").read_bytes(), line)

    def test_the_cpu_is_the_default_and_no_stand_in_for_the_gpu(self) -> None:
        line = "quantize in.safetensors -o q.safetensors --format i8"
        no_gpu = {"CUDA_VISIBLE_DEVICES": "", "GPU_IS_FULL": "1"}
        self.assertIn("Device: cpu", self.works(line).stdout)
        self.refuses("--device cuda: ", f"{line} --device cuda", status=1, **no_gpu)
        self.refuses("must be cpu or cuda", f"{line} --device tpu")
