"""A right answer to a chapter's lab stays right, though the library's header has since grown."""

import shutil
import subprocess

from course import ROOT, WholeCourseTest

RELEASE = "a9b8ee4"
LABS = [
    "19-subbyte.h",
    "27-lyse.h",
    "37-vector.h",
    "47-round.h",
    "57-fixed.h",
    "67-shuffle.h",
    "75-blocks.h",
    "87-narrow.h",
]


def released(header: str) -> bytes:
    """The header as it was released, or nothing if the checkout has no history."""
    if not shutil.which("git"):
        return b""
    command = ["git", "show", f"{RELEASE}:src/bitlane/{header}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).stdout


class Released(WholeCourseTest):
    def test_the_released_headers_pass_their_labs(self) -> None:
        for name in LABS:
            with self.subTest(name):
                self.answer(name, released(name.partition("-")[2]))
                self.assertIn("PASS", self.lab("check", name))


if not released("base.h"):
    print("Skipped: this checkout does not have the release in its history.")
    raise SystemExit(77)
