"""However the command ends, the output is the old file or the whole new one."""

import itertools
import os
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from support import BITLANE, CommandTest, save_gguf, weights

LINE = "quantize in.safetensors -o out.safetensors --format q8_0"
OUT = Path("out.safetensors")


class OutputTest(CommandTest):
    line, out = LINE, OUT

    def save(self, tensors: dict[str, np.ndarray]) -> None:
        save_file(tensors, "in.safetensors")

    def setUp(self) -> None:
        super().setUp()
        self.save({"w": weights(40, 64), "ids": np.arange(9)})
        self.works(self.line)
        self.whole = self.out.read_bytes()
        self.out.write_bytes(b"old")

    def assert_no_litter(self) -> None:
        self.assertEqual(sorted(os.listdir()), [f"in{self.out.suffix}", self.out.name])


class Faults(OutputTest):
    program = os.environ["BITLANE_WITH_FAULTS"]

    def break_each_call(self, number: int, no_tmpfile: int) -> None:
        for call in itertools.count(1):
            self.out.write_bytes(b"old")
            run = self.launch(
                self.line, FAULT_AT=str(call), FAULT_SIGNAL=str(number), NO_TMPFILE=str(no_tmpfile)
            )
            if run.returncode == 0:
                self.assertEqual(self.out.read_bytes(), self.whole)
                self.assertGreater(call, 15)
                return
            if number:
                self.assertEqual(run.returncode, -number)
                self.assertIn(self.out.read_bytes(), (b"old", self.whole))
            else:
                self.assertRegex(
                    run.stderr, r"(cannot write out\.|in\.\w+:.*cannot read).*No space"
                )
                self.assertEqual(self.out.read_bytes(), b"old")
            if number == signal.SIGKILL:  # Nothing can clean up after that.
                for temporary in Path().glob(".bitlane-*.tmp"):
                    temporary.unlink()
            self.assert_no_litter()

    def test_a_full_disk_or_a_signal_at_every_system_call(self) -> None:
        for number in (0, signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            for no_tmpfile in (0, 1):
                with self.subTest(signal=number, no_tmpfile=no_tmpfile):
                    self.break_each_call(int(number), no_tmpfile)

    def test_an_interrupted_first_run_leaves_no_output(self) -> None:
        self.out.unlink()
        self.launch(self.line, FAULT_AT="12", FAULT_SIGNAL=str(int(signal.SIGKILL)))
        self.assertFalse(self.out.exists())


class GgufFaults(Faults):
    line, out = LINE.replace("safetensors", "gguf"), Path("out.gguf")

    def save(self, tensors: dict[str, np.ndarray]) -> None:
        save_gguf("in.gguf", tensors)


class Targets(OutputTest):
    def test_a_limit_on_file_size(self) -> None:
        run = subprocess.run(
            [BITLANE, *LINE.split()],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
        self.assertEqual(run.returncode, 1)
        self.assertIn("File too large", run.stderr)
        self.assertEqual(OUT.read_bytes(), b"old")
        self.assert_no_litter()

    def test_the_input_under_any_name_is_refused_as_the_output(self) -> None:
        before = Path("in.safetensors").read_bytes()
        os.symlink("in.safetensors", "soft.safetensors")
        os.link("in.safetensors", "hard.safetensors")
        for name in ("in", "./in", "soft", "hard"):
            self.refuses("same file as the input", LINE.replace("out.", f"{name}."))
        self.assertEqual(Path("in.safetensors").read_bytes(), before)

    def test_a_link_and_the_permissions_are_kept(self) -> None:
        OUT.chmod(0o660)
        os.symlink(OUT, "link.safetensors")
        self.works(LINE.replace("out.", "link."))
        self.assertTrue(Path("link.safetensors").is_symlink())
        self.assertEqual(OUT.read_bytes(), self.whole)
        self.assertEqual(OUT.stat().st_mode & 0o777, 0o660)

    def test_a_link_to_a_file_that_is_yet_to_be_written(self) -> None:
        os.mkdir("disk")
        os.symlink("disk/next", "link.safetensors")
        os.symlink("new", "disk/next")
        self.works(LINE.replace("out.", "link."))
        self.assertTrue(Path("link.safetensors").is_symlink())
        self.assertEqual(Path("disk/new").read_bytes(), self.whole)
        os.symlink(Path("unmounted/new").absolute(), "lost.safetensors")
        self.refuses("unmounted/new: its folder does not exist", LINE.replace("out.", "lost."))

    def test_outputs_that_cannot_be_written(self) -> None:
        os.mkdir("folder.safetensors")
        os.mkfifo("pipe.safetensors")
        self.refuses("it is a directory", LINE.replace("out.", "folder."))
        self.refuses("it is a pipe", LINE.replace("out.", "pipe."))
        self.refuses("folder does not exist", LINE.replace("out.", "absent/out."))
        self.refuses("must end in", LINE.replace("out.safetensors", "out.bin"))
        self.refuses("must end in.*convert_hf_to_gguf", LINE.replace("out.safetensors", "out.gguf"))

    def test_a_reader_that_leaves_does_not_lose_the_file(self) -> None:
        save_file({f"tensor {i}": weights(32) for i in range(200)}, "in.safetensors")
        reading, writing = os.pipe()
        os.close(reading)
        subprocess.run([BITLANE, *LINE.split()], stdout=writing, check=True)
        os.close(writing)
        self.assertIn("200 tensors", self.works("inspect out.safetensors").stdout)

    def test_a_report_that_cannot_be_written_is_a_failure(self) -> None:
        with open("/dev/full", "w") as full:
            run = subprocess.run([BITLANE, "inspect", "in.safetensors"], stdout=full, stderr=full)
        self.assertEqual(run.returncode, 1)

    def test_closed_standard_streams_do_not_send_the_report_into_the_file(self) -> None:
        save_file({f"tensor {i}": weights(32) for i in range(200)}, "in.safetensors")
        self.works(LINE)
        whole = OUT.read_bytes()
        subprocess.run(["sh", "-c", f'"$0" {LINE} <&- >&- 2>&-', BITLANE])
        self.assertEqual(OUT.read_bytes(), whole)
