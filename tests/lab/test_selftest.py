"""The self-test must itself be able to fail."""

from course import CourseTest


class SelfTest(CourseTest):
    def test_each_flaw_of_an_exercise_is_found(self) -> None:
        folder = self.exercises / "11-nibbles"
        self.edit(
            folder / "starter.c", "return 0;", "return ((weights[i/2] >> i%2*4 & 15) ^ 8) - 8;"
        )
        self.edit(folder / "exercise.txt", "+ (1 - i % 2) * 4", "+ (i & 1) * 4")
        self.edit(folder / "exercise.txt", "- & 0xF", "- (raw ^ 8) - 8\n+ raw + 0")
        self.edit(folder / "exercise.txt", "shows: It crashed", "shows: It flew")
        self.edit(folder / "exercise.txt", "read: idea", "read: round-nowhere")
        report = self.lab("selftest", "nibbles", status=1)
        self.assertIn("no section round-nowhere", report)
        self.assertIn("the starter passes", report)
        self.assertRegex(report, "mistake 2 .* passes")
        self.assertRegex(report, "mistake 3 .* gets the wrong diagnosis")
        self.assertRegex(report, 'mistake 4 .* does not show "It flew"')

    def test_a_wrong_solution_is_found(self) -> None:
        self.edit(self.exercises / "11-nibbles/solution.c", "- 8;", "- 7;")
        self.assertIn("the solution fails", self.lab("selftest", "nibbles", status=1))

    def test_a_check_may_compare_long_strings_in_criterions_own_way(self) -> None:
        with (self.exercises / "11-nibbles/check.c").open("a") as check:
            check.write(
                "#include <criterion/new/assert.h>\n"
                'Test(nibbles, 3) { cr_assert(eq(str, "a\\nb", "a\\nc"), "The lines differ."); }\n'
            )
        report = self.lab("selftest", "nibbles", status=1)
        self.assertIn("The lines differ.", report)
        self.assertNotIn("crashed", report)

    def test_parameters_that_change_nothing_are_found(self) -> None:
        manifest = self.exercises / "11-nibbles/exercise.txt"
        self.edit(manifest, "forbid:", "vary: A=1\nvary: A=2\nforbid:")
        self.assertIn("A=1 still passes", self.lab("selftest", "11", "--variants", status=1))

    def test_a_slip_in_the_manifest_is_named(self) -> None:
        self.edit(self.exercises / "12-dna/exercise.txt", "forbid:", "forbidden:")
        self.assertIn(
            '12-dna/exercise.txt: cannot understand "forbidden', self.lab("list", status=2)
        )
