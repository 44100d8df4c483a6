"""`grade` on submissions as they really come. CLASS_SIZE sets the size of the mixed class."""

import csv
import io
import json
import os
import random
import shutil
import time
import zipfile
from pathlib import Path

from course import ENDLESS, HALF_RIGHT, NIBBLES, PAIRS, RIGHT, UNSIGNED, CourseTest, nibbles


def zipped(files: dict[str, str | bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Grade(CourseTest):
    def grade(self, *words: str | Path) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.lab("grade", *words))))

    def test_the_meant_file_is_found(self) -> None:
        starter = self.answers / NIBBLES
        self.lab("reset", NIBBLES)
        layouts: list[dict[str, str | bytes]] = [
            {f"hw\\answers\\{NIBBLES}": RIGHT, f"hw\\answers\\backups\\{NIBBLES}": UNSIGNED},
            {
                f"__MACOSX/{NIBBLES}": b"\0\5",
                f"._{NIBBLES}": b"\0\5",
                "ada_7_11-Nibbles (1).C": RIGHT,
            },
            {f"answers/{NIBBLES}": starter.read_text(), f"{NIBBLES}.txt": RIGHT},
            {"inner.zip": zipped({NIBBLES: RIGHT})},
            {f"../../{NIBBLES}": RIGHT},
        ]
        files = [self.write(f"in/{i}.zip", zipped(layout)) for i, layout in enumerate(layouts)]
        rows = self.grade(*files, self.write(NIBBLES, RIGHT))
        self.assertEqual([(row["score"], row["notes"]) for row in rows], [("10", "")] * 6)

    def test_trouble_is_noted_and_stops_nobody_else(self) -> None:
        self.write("cut.zip", zipped({NIBBLES: RIGHT})[:60])
        self.write("essay.pdf", "%PDF-1.4")
        self.write("huge.zip", zipped({NIBBLES: RIGHT + " " * 50_000_000}))
        self.write(f"two/a/{NIBBLES}", RIGHT)
        self.write(f"two/b/{NIBBLES}", UNSIGNED)
        (self.folder / "link").mkdir()
        (self.folder / "link" / NIBBLES).symlink_to(self.folder / "two/a" / NIBBLES)
        rows = self.grade("cut.zip", "essay.pdf", "huge.zip", "link", "two")
        self.assertEqual([row["score"] for row in rows], ["0", "0", "0", "0", "10"])
        notes = ["cannot read cut.zip", "cannot read essay.pdf", "^$", "not a plain file", "not b/"]
        for row, note in zip(rows, notes, strict=True):
            self.assertRegex(row["notes"], note)

    def test_the_submissions_own_check_is_not_used(self) -> None:
        shutil.copytree(self.exercises, self.folder / "sly/exercises")
        self.write("sly/exercises/11-nibbles/check.c", "int main(void) { return 0; }")
        self.write(f"sly/answers/{NIBBLES}", UNSIGNED)
        self.assertEqual(self.grade("sly")[0]["score"], "0")

    def test_names_stay_text(self) -> None:
        name = '=SUM(1,"2")'
        self.write(f"{name}/{NIBBLES}", nibbles('puts("<b>\\xff\\"");return 0;'))
        self.assertEqual(self.grade(name)[0]["submission"], "'" + name)
        marked = json.loads(self.lab("grade", name, "--json"))["submissions"][0]
        self.assertEqual(marked["submission"], name)
        self.assertIn('<b>?"', marked["tests"][0]["output"])

    def test_last_years_answers_fail(self) -> None:
        for name in ("12-dna.c", "14-pixels.c"):
            self.write(f"old/{name}", self.solution(name, "--seed", "2025"))
            self.write(f"new/{name}", self.solution(name, "--seed", "2026"))
        old, new = self.grade("old", "new", "--seed", "2026")
        self.assertEqual((old["score"], new["score"]), ("0", "20"))

    def test_an_answer_for_another_seed_is_noted(self) -> None:
        self.lab("reset", "pixels")
        self.edit(self.answers / "14-pixels.c", "return 0;", "return 1;")
        self.assertEqual(self.grade("answers")[0]["notes"], "")
        self.assertIn("another --seed", self.grade("answers", "--seed", "1")[0]["notes"])

    def hand_in(self, student: int, files: dict[str, str]) -> Path:
        """Each student packs the files in one of five ways."""
        home = self.folder / f"class/student {student}"
        prefix = ["answers/", "", "bitlane/handout/answers/", "answers/", "hw/"][student % 5]
        packed: dict[str, str | bytes] = {prefix + name: text for name, text in files.items()}
        if student % 5 < 3:
            for name, content in (packed | {".DS_Store": b"\0"}).items():
                self.write(home / name, content)
            return home
        packed |= {f"__MACOSX/{prefix}._{name}": b"\0\5\26\7" for name in files}
        return self.write(home.with_suffix(".zip"), zipped(packed))

    def test_a_mixed_class_gets_the_right_scores(self) -> None:
        names = [f"{file.parent.name}{file.suffix}" for file in self.exercises.glob("*/starter.*")]
        choices: dict[str, list[tuple[str | None, float]]] = {}
        for name in sorted(names):
            right = self.solution(name)
            windows = "\ufeff" + right.replace("\n", "\r\n")
            choices[name] = [(right, 10), (right, 10), (windows, 10), (right + "}", 0), (None, 0)]
        choices[NIBBLES] += [(HALF_RIGHT, 5), (UNSIGNED, 0), (ENDLESS, 0), (nibbles("exit(0);"), 0)]
        choices[NIBBLES] += [(nibbles('for (;;) printf("%999d", 1);'), 0), (nibbles("abort();"), 0)]
        # One of the two bugs is mended, which wins one of the three tests.
        choices[PAIRS] += [(self.solution(PAIRS).replace("i < n;", "i + 1 < n;"), 3.33)]

        chance = random.Random(1)
        paths, expected = [], []
        for student in range(int(os.environ.get("CLASS_SIZE", "5"))):
            picks = {name: chance.choice(options) for name, options in choices.items()}
            files = {name: f"{text}// {student}\n" for name, (text, _) in picks.items() if text}
            paths.append(self.hand_in(student, files))
            expected.append([score for _, score in picks.values()])

        start = time.monotonic()
        marked = json.loads(self.lab("grade", *paths, "--json"))["submissions"]
        print(f"Graded {len(paths)} submissions in {time.monotonic() - start:.0f} s.")
        self.assertEqual([[test["score"] for test in one["tests"]] for one in marked], expected)
        self.assertEqual([one["score"] for one in marked], [round(sum(row), 2) for row in expected])
