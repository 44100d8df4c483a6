"""A student looks inside: ./lab debug, a whole chapter, another seed, and an editor."""

import json
import shutil
import subprocess
import unittest

from course import NIBBLES, RAW, RIGHT, ROOT, WholeCourseTest, nibbles

# It first fails in the check's second test.
LATE = nibbles(
    f'for (int k = 0; k < 12; k++) printf("i is %zu, k is %d\\n", i, k);\n'
    f"return i == 5 ? 9 : ({RAW} ^ 8) - 8;"
)


class Inside(WholeCourseTest):
    def test_print_shows_all_of_the_failing_case_and_no_other(self) -> None:
        self.answer(NIBBLES, LATE)
        shown = self.lab("debug", "nibbles", "--print").partition("All that this case prints:")[2]
        self.assertEqual(shown.split("\n")[2:-1], [f"i is 5, k is {k}" for k in range(12)])

    def test_a_pass_or_a_compile_error_has_no_case(self) -> None:
        self.answer(NIBBLES, RIGHT)
        self.assertIn("no failing case", self.lab("debug", "nibbles"))
        self.answer(NIBBLES, nibbles("return oops;"))
        self.assertIn("Mend that first", self.lab("debug", "nibbles", status=1))

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_stops_in_the_function(self) -> None:
        self.answer(NIBBLES, LATE)
        shown = self.lab("debug", "nibbles", typed="print i\nrun\nprint i\nquit\n")
        self.assertRegex(shown, r"(?s)weight_at \(.*\$1 = 5\n.*\$2 = 5\n")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_stops_in_the_failing_thread(self) -> None:
        self.edited("17-epaper.cu", ["words[w] = word;", "words[w] = word + (w == 70);"])
        typed = "print threadIdx.x\nprint blockIdx.x\nnext\nprint w\nquit\n"
        shown = self.lab("debug", "epaper", typed=typed)
        self.assertRegex(shown, r"(?s)\$1 = 6\n.*\$2 = 1\n.*\$3 = 70\n")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_stops_in_the_call_that_a_suite_finds_wrong(self) -> None:
        start = "BL_INLINE int32_t bl_round_f64(double x) {"
        self.edited("47-round.h", [start, start + "\nif (x > 1e6) return 0;"])
        shown = self.lab("debug", "round", typed="print x > 1e6\nquit\n")
        self.assertRegex(shown, r"(?s)bl_round_f64 \(x=.*\$1 = 1\n")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_comes_back_from_undefined_behaviour_to_its_line(self) -> None:
        self.answer(NIBBLES, nibbles("int count = 40;\nreturn weights[i / 2] << count;"))
        shown = self.lab("debug", "nibbles", typed="next\nnext\nprint count\nquit\n")
        self.assertRegex(shown, r"(?s)cannot go on.*<< count;.*\$1 = 40\n")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_stops_at_a_launch_that_is_refused(self) -> None:
        self.edited("guard.cu", ["(n + 63) / 64", "n / 64"])
        shown = self.lab("debug", "guard", typed="print blocks\nquit\n")
        self.assertRegex(shown, r"(?s)in scale \(.*\$1 = 0\n")

    def test_a_number_checks_that_chapter(self) -> None:
        self.answer("21-keys.c", self.solution("21-keys.c"))
        report = self.lab("check", "2", status=1)
        self.assertRegex(report, r"(?s)^PASS  2.1 .*FAIL  2.7 ")
        self.assertEqual(report.count("FAIL  "), 6)
        self.assertIn("no exercises in chapters", self.lab("check", "88", status=2))

    def test_an_answer_for_another_seed_says_so(self) -> None:
        for name in ("12-dna", "14-pixels"):
            manifest = (ROOT / "exercises" / name / "exercise.txt").read_text()
            other = [line for line in manifest.split("\n") if line.startswith("vary:")][1]
            task = (ROOT / "exercises" / name / "starter.c").read_text().partition("\n\n")[0]
            for setting in other.split()[1:]:
                parameter, value = setting.split("=")
                task = task.replace("PARAM_" + parameter, value)
            code = self.solution(name, "--seed", "1")
            self.answer(name + ".c", task + "\n\n" + code)
            self.assertIn("written for another seed", self.lab("check", name, status=1))
            self.answer(name + ".c", self.starter(name + ".c") + "\n")
            self.assertNotIn("another seed", self.lab("check", name, status=1))

    @unittest.skipUnless(shutil.which("clangd"), "clangd is not installed")
    def test_clangd_opens_answers_without_errors(self) -> None:
        command_line = {"directory": "/", "file": "k.cu", "command": "nvcc --ftz=false -c k.cu"}
        self.write("build/compile_commands.json", json.dumps([command_line]))
        for name in ("66-bounds.cu", "roundtrip.cu", "37-vector.h", "54-normals.c"):
            self.lab("reset", name)
            path = self.answer(name, self.solution(name))
            command = ["clangd", f"--check={path}", "--check-lines=1"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_students_own_clangd_file_is_kept(self) -> None:
        path = self.answer(".clangd", "# mine\n")
        self.lab("reset", NIBBLES)
        self.assertEqual(path.read_text(), "# mine\n")
