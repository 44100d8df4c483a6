"""Compiles each recipe just as its copy button gives it. reader.py has the usage.

The kernels go to the bitlane-cc that was built with the book, which compiles them for the
simulator, and has clang read them as CUDA.
"""

import subprocess
import tempfile
from pathlib import Path

from reader import HTML, Reader, main

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {
    ".c": ["gcc", "-std=c11", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'src'}"],
    ".cu": [str(HTML.parent / "bin/bitlane-cc"), "cc", "-c"],
}
COPY_ALL = """all(".recipe").map((recipe) => {
    let text = "";
    navigator.clipboard.writeText = (copied) => (text = copied);
    recipe.querySelector("doxygen-awesome-fragment-copy-button").click();
    const links = [...recipe.querySelectorAll("p a")].map((link) => link.getAttribute("href"));
    return {id: recipe.querySelector("[id^=recipe-]").id, text, links,
            file: recipe.querySelector(".source").textContent};
})"""
COPY_LISTINGS = """all("doxygen-awesome-fragment-copy-button").map((button) => {
    let text = "";
    navigator.clipboard.writeText = (copied) => (text = copied);
    button.click();
    return text;
})"""


def complaints(name: str, text: str) -> str:
    """What the compiler says against a file, or nothing if it compiles."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, "utf-8")
        command = [*COMPILERS[path.suffix], str(path)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return f"status {done.returncode}\n{done.stderr}" if done.returncode else ""


class Recipes(Reader):
    def test_each_compiles_as_copied_and_names_its_chapter(self) -> None:
        self.open("lookup.html")
        recipes = self.js(COPY_ALL)
        sources = [path.read_text("utf-8") for path in ROOT.glob("chapters/*/*recipes.c*")]
        self.assertEqual(len(recipes), "".join(sources).count("Recipe: "))
        for recipe in recipes:
            name = recipe["id"] + Path(recipe["file"]).suffix
            with self.subTest(name):
                self.assertRegex(recipe["text"], "^#include <")
                self.assertFalse(complaints(name, recipe["text"]))
                section, chapter = recipe["links"][-2:]
                self.assertRegex(chapter, r"^chapter-\w+\.html$")
                self.assertTrue(section.startswith(f"{chapter}#"), section)

    def test_each_decoder_in_the_atlas_compiles_as_copied_without_bitlane(self) -> None:
        self.open("atlas.html")
        listings = self.js(COPY_LISTINGS)
        self.assertEqual(len(listings), len(list(ROOT.glob("chapters/atlas/decoders/*.c"))))
        for text in listings:
            self.assertRegex(text, "^#include <")
            self.assertNotIn("bitlane", text)
            self.assertFalse(complaints("decoder.c", text))

    def test_a_missing_header_would_be_noticed(self) -> None:
        code = "int extend(unsigned raw) { return bl_sign_extend(raw, 4); }\n"
        for suffix in COMPILERS:
            self.assertIn("bl_sign_extend", complaints(f"a{suffix}", code))

    def test_a_kernel_that_is_only_good_as_cpp_would_be_noticed(self) -> None:
        code = "void on_host() {}\n__global__ void kernel() { on_host(); }\n"
        self.assertIn("on_host", complaints("a.cu", code))


if __name__ == "__main__":
    main()
