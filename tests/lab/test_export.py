"""The handout and the autograder, built and used away from the checkout."""

import html
import json
import os
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

from course import HALF_RIGHT, LAB, NIBBLES, ROOT, UNSIGNED, CourseTest

BUILD = LAB.parents[1]
if not (BUILD / "html/index.html").exists():
    print("Skipped: the book is not built.")
    raise SystemExit(77)


def squeezed(text: str) -> str:
    """Text without its spacing, and without the marks of comments and code."""
    return re.sub(r"\s|//|`", "", text)


def text_of(page: Path) -> str:
    return squeezed(html.unescape(re.sub(r"<[^>]*>", "", page.read_text("utf-8"))))


class Book(CourseTest):
    """The exercises' pages say what the runner says, in the checkout and in a handout."""

    def assert_shows_starter(self, book: Path, name: str) -> None:
        self.lab("reset", name)
        (answer,) = self.answers.glob(f"{name}.*")
        _, rest = answer.read_text().split("\n", 1)  # after the title
        shown = text_of(book / f"exercise-{name}.html")
        for part in rest.split("\n\n", 1):  # the task, and the code
            self.assertIn(squeezed(part), shown, name)

    def test_each_exercise_has_its_page_and_no_secret_is_on_it(self) -> None:
        del self.environment["BITLANE_EXERCISES"]
        book = BUILD / "html"
        for path in ROOT.glob("exercises/*/exercise.txt"):
            name, manifest = path.parent.name, path.read_text()
            self.assert_shows_starter(book, name)
            page = book / f"exercise-{name}.html"
            markup = page.read_text("utf-8")
            self.assertEqual(markup.count('<details class="hint">'), manifest.count("\nhint:"))
            (chapter,) = re.findall(r'href="(chapter-\w+\.html)#\w+-exercises"', markup)
            self.assertIn(f'href="{page.name}"', (book / chapter).read_text("utf-8"))
            shown = text_of(page)
            for mistake in re.findall(r"\nmistake:(.*)", manifest):
                self.assertNotIn(squeezed(mistake), shown)
        self.assertNotIn("(raw^8)-8", text_of(book / "exercise-11-nibbles.html"))
        self.assertNotIn('"exercise-', (book / "navtreedata.js").read_text().split("];")[0])

    def test_a_handouts_book_has_its_seed_and_its_chapters(self) -> None:
        self.keep_only("14-pixels")
        shutil.copytree(ROOT / "exercises/21-keys", self.exercises / "21-keys")
        markup = r"<b>*a* \endhtmlonly @ref b */ &amp;"
        for key in ("title: Read", "hint: Think"):
            self.edit(self.exercises / "14-pixels/exercise.txt", key, f"{key} {markup}")
        own_page = BUILD / "html/exercise-14-pixels.html"
        before = own_page.read_bytes()
        self.lab("export", "out; 'a'", "--seed", "2026", "--chapters", "1")
        self.assertEqual(own_page.read_bytes(), before)
        self.assertIn("pixelsof12bits", text_of(own_page))

        handout = self.folder / "out; 'a'/handout"
        book = handout / "book"
        self.assertEqual([page.name for page in book.glob("exercise-*")], [own_page.name])
        self.assertIn("sets none", (book / "chapter-lyse.html").read_text("utf-8"))
        self.environment["BITLANE_EXERCISES"] = str(handout / "exercises")
        self.assert_shows_starter(book, "14-pixels")
        shown = text_of(book / own_page.name)
        (bits,) = re.findall(r"pixelsof(\d+)bits", shown)
        self.assertNotEqual(bits, "12")
        self.assertIn(f"startsatbiti*{bits}of", shown)
        self.assertEqual(shown.count(squeezed(markup)), 2)

        # The handout's own build expands its pages so, with nothing in the environment.
        rebuilt = self.folder / "rebuilt"
        rebuilt.mkdir()
        sources = (BUILD / "docs/book/pages/sources.txt").read_text().splitlines()
        pages = [handout / Path(page).resolve().relative_to(ROOT) for page in sources]
        expand = [BUILD / "bin/bitlane-expand", handout, BUILD / "chapters", rebuilt, rebuilt]
        subprocess.run([*expand, "all", *pages], env={}, check=True)
        (page,) = rebuilt.glob("exercise-*.md")
        self.assertIn(f"pixels of {bits} bits", page.read_text())


class Export(CourseTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("out/.unfinished-export/handout/left-over", "(raw ^ 8) - 8")
        self.advice = self.lab("export", "out", "--seed", "Ada's class")
        self.out = self.folder / "out"

    def run_in(self, folder: Path, *command: str | Path, status: int = 0) -> str:
        done = subprocess.run(
            command,
            cwd=folder,
            # Unoptimised, which is quickest to build.
            env=os.environ | {"AUTOGRADER": str(folder), "CMAKE_BUILD_TYPE": "None"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def test_an_export(self) -> None:
        """One serves all three, since each export builds a book. The last moves the handout."""
        for check in (self.check_secrets, self.check_autograder, self.check_handout):
            with self.subTest(check.__name__):
                check()

    def check_secrets(self) -> None:
        files = [file for file in (self.out / "handout").rglob("*") if file.is_file()]
        texts = [file.read_bytes() for file in files]
        with zipfile.ZipFile(self.out / "autograder.zip") as autograder:
            texts += [autograder.read(name) for name in autograder.namelist()]
        for secret in (b"(raw ^ 8) - 8", b"low_sum", b"atomicAnd(word, ~(0xFU"):
            self.assertTrue(
                any(secret in file.read_bytes() for file in self.out.glob("solutions/*"))
            )
            self.assertFalse(any(secret in text for text in texts), secret)
        self.assertTrue((self.out / "handout/book/index.html").exists())
        self.assertIn("Ada's class", shlex.split(self.advice.splitlines()[-1]))
        self.assertIn("already there", self.lab("export", "out", status=2))

    def check_handout(self) -> None:
        handout = (self.out / "handout").rename(self.folder / "labs, week 2")
        shutil.rmtree(handout / "tests")
        self.write(handout / "answers" / NIBBLES, UNSIGNED)
        report = self.run_in(handout, "./lab", "check", "nibbles", status=1)
        self.assertIn("The sign is not extended", report)
        self.assertIn("labs,%20week%202/book/chapter-subbyte.html", report)
        self.assertIn("no solutions", self.run_in(handout, "./lab", "solution", "11", status=2))

        self.write(handout / "answers/14-pixels.c", self.solution("14-pixels.c"))
        self.run_in(handout, "./lab", "check", "pixels", status=1)
        for solution in (self.out / "solutions").iterdir():
            self.write(handout / "answers" / solution.name, solution.read_text())
        self.assertEqual(self.run_in(handout, "./lab", "check").count("PASS"), 9)
        self.check_read_only(handout)

    def check_read_only(self, handout: Path) -> None:
        """A student who may not write in the handout works in their home folder."""
        shutil.rmtree(handout / "answers")
        home = self.write("home/bitlane-answers/17-epaper.cu", self.solution_of("17-epaper.cu"))
        home = home.parents[1]
        student = ["env", f"HOME={home}", "XDG_CACHE_HOME="]
        if os.geteuid() == 0:  # whom no mode stops
            self.folder.chmod(0o755)
            self.run_in(home, "chown", "-R", "nobody", ".")
            student = ["setpriv", "--reuid=nobody", *student]
        self.run_in(handout, "chmod", "-R", "a-w", ".")
        self.addCleanup(self.run_in, handout, "chmod", "-R", "u+w", ".")
        runner = handout / "build/bin/bitlane-lab"
        self.assertIn("PASS", self.run_in(home, *student, runner, "check", "epaper"))
        self.assertRegex(self.run_in(home, *student, runner, "list"), "passed +1.7")
        self.assertTrue(any(home.glob(".cache/bitlane/lab-cache/*/17-epaper-*/check.o")))

    def solution_of(self, name: str) -> str:
        return (self.out / "solutions" / name).read_text()

    def check_autograder(self) -> None:
        root = self.folder / "autograder"
        with zipfile.ZipFile(self.out / "autograder.zip") as autograder:
            self.assertEqual(
                autograder.getinfo("run_autograder").external_attr >> 16 & 0o111, 0o111
            )
            autograder.extractall(root / "source")
        self.write(root / "submission" / NIBBLES, HALF_RIGHT)
        self.write(root / "submission/a/17-epaper.cu", self.solution_of("17-epaper.cu"))
        results = root / "results/results.json"

        self.assertFalse((root / "source/bitlane/tests").exists())
        self.run_in(root, "bash", "source/run_autograder", status=1)  # nothing is built
        self.assertEqual(list(json.loads(results.read_text())), ["output"])

        self.run_in(root, "bash", "source/setup.sh")
        self.run_in(root, "bash", "source/run_autograder")
        marks = json.loads(results.read_text())
        self.assertEqual([test["score"] for test in marks["tests"]], [5, 0, 0, 0, 0, 0, 10, 0, 0])
        self.assertEqual(marks["score"], 15)
        self.assertEqual(
            marks["tests"][1],
            {
                "name": "12-dna",
                "number": "1.2",
                "score": 0,
                "max_score": 10,
                "status": "failed",
                "output": "12-dna.c is missing.",
                "visibility": "visible",
            },
        )
        self.assertEqual(marks["tests"][6]["status"], "passed")
