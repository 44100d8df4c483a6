"""list, watch, hint, solution and reset, and that a student's work is never lost."""

import subprocess
import threading
import time
from collections.abc import Callable

from course import ENDLESS, LAB, NIBBLES, RIGHT, UNSIGNED, CourseTest


class Loop(CourseTest):
    def test_list_follows_the_answer(self) -> None:
        self.assertRegex(self.lab("list"), r"(?s)to do +1.1 .*0 of 9 passed.*Next is 1.1")
        self.answer(NIBBLES, RIGHT)
        self.assertRegex(self.lab("list"), "started +1.1 ")
        self.lab("check", "1.1")
        self.assertRegex(self.lab("list"), r"(?s)passed +1.1 .*1 of 9 passed.*Next is 1.2")
        self.answer(NIBBLES, UNSIGNED)
        self.assertRegex(self.lab("list"), "started +1.1 ")

    def test_watch_checks_each_save_and_moves_on(self) -> None:
        with subprocess.Popen(
            [LAB, "watch"], env=self.environment, stdout=subprocess.PIPE, text=True
        ) as watch:
            guard = threading.Timer(300, watch.kill)
            guard.start()

            def expect(text: str) -> None:
                self.assertTrue(any(text in line for line in watch.stdout or []), text)

            try:
                expect("Waiting for you")
                self.answer(NIBBLES, UNSIGNED)
                expect("The sign is not extended")
                self.write("draft", RIGHT).replace(self.answers / NIBBLES)  # as many editors save
                expect("PASS  1.1")
                expect("12-dna.c")
            finally:
                guard.cancel()
                watch.kill()

    def test_hints_climb_for_the_exercise_checked_last(self) -> None:
        self.lab("check", "dna", status=1)
        self.assertRegex(self.lab("hint"), r"(?s)1.2 dna.*Hint 1 of 3.*Ask again")
        self.assertNotIn("Hint 3", self.lab("hint"))
        self.assertIn("Hint 3 of 3", self.lab("hint", "12"))
        self.assertIn("That was the last", self.lab("hint"))

    def test_a_labs_starter_lacks_what_its_solution_shows(self) -> None:
        self.lab("reset", "subbyte")
        line = "n / 8 * bits + (n % 8 * bits + 7) / 8"
        self.assertNotIn(line, (self.answers / "19-subbyte.h").read_text())
        self.assertIn(line, self.lab("solution", "subbyte"))

    def test_reset_keeps_every_backup(self) -> None:
        drafts = [b"first \xff\x00", b"second"]
        for draft in drafts:
            self.answer(NIBBLES, draft)
            self.assertIn("kept as", self.lab("reset", "nibbles"))
        self.assertNotIn("kept as", self.lab("reset", "nibbles"))
        self.assertIn("TODO", (self.answers / NIBBLES).read_text())
        kept = sorted((self.answers / "backups").iterdir())
        self.assertEqual([file.read_bytes() for file in kept], drafts)

    def test_a_newer_release_keeps_the_answer_and_checks_it_again(self) -> None:
        answer = self.answer(NIBBLES, RIGHT)
        self.lab("check", "nibbles")
        self.edit(self.exercises / "11-nibbles/starter.c", "TODO", "Your code")
        self.edit(self.exercises / "11-nibbles/check.c", "bytes[150]", "bytes[100]")
        self.assertRegex(self.lab("list"), "started +1.1 ")
        self.lab("check", "nibbles")
        self.assertEqual(answer.read_text(), RIGHT)

    def test_progress_in_version_1_is_read(self) -> None:
        self.answer("progress.txt", "bitlane progress 1\r\n12-dna hints 1\r\ncourse current 12-dna")
        self.assertIn("Hint 2 of 3", self.lab("hint"))
        self.assertIn("Hint 3 of 3", self.lab("hint"))

    def test_progress_from_a_later_release_is_left_alone(self) -> None:
        progress = self.answer("progress.txt", "bitlane progress 2\nanything\n")
        self.assertIn("Hint 1", self.lab("hint"))
        self.assertEqual(progress.read_text(), "bitlane progress 2\nanything\n")

    def test_bad_arguments_are_named(self) -> None:
        for words, message in [
            ("check nope", 'no exercise "nope"'),
            ("reset", "too few arguments"),
            ("list --json", "list does not take --json"),
            ("check --fast", "--fast is not an option"),
            ("export out --seed", "--seed needs a value"),
            ("export out --chapters 3-1", "as in 1-3,6"),
            ("export out --chapters 5", "no exercises in chapters"),
            ("grade . --jobs 0", "from 1 to 256"),
            ("grade nobody", "no submission nobody"),
        ]:
            self.assertIn(message, self.lab(*words.split(), status=2))

    def test_an_interrupted_check_leaves_nothing_behind(self) -> None:
        scratch = self.folder / "tmp"
        scratch.mkdir()
        self.answer(NIBBLES, ENDLESS)
        environment = self.environment | {"TMPDIR": str(scratch)}
        with subprocess.Popen([LAB, "check", "11", "--seconds", "60"], env=environment) as check:
            self.wait_until(
                lambda: any(b"weight_at" in f.read_bytes() for f in scratch.glob("*/record"))
            )
            check.terminate()
        self.wait_until(lambda: not any(scratch.iterdir()))
        self.assertEqual((self.answers / NIBBLES).read_text(), ENDLESS)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
