"""Every figure in the built book fits its screen and can be read, in both themes and in print."""

import base64
import itertools
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from reader import HTML, PHONE, WIDE, Reader, main

LEAST_TEXT = 8  # pixels
A4 = 718  # pixels between its margins
LAPTOP = 1100  # the narrowest screen that is given the wide drawings
VIEWS = [(WIDE, "screen"), (LAPTOP, "screen"), (PHONE, "screen"), (A4, "print")]
LEAST_COLOUR_DISTANCE = 45  # in RGB, from 0 to 255

# The browser picks between a figure's drawings on the next frame after the screen changes.
SHOWN = """(async () => {
    all('details').forEach(fold => fold.open = true);
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    return Promise.all(all('.figure img').map(async image => {
        await image.decode();
        const box = image.getBoundingClientRect();
        const column = image.closest('.figure').getBoundingClientRect();
        const edge = Math.min(column.right, document.documentElement.clientWidth);
        const width = Math.min(box.width, box.height * image.naturalWidth / image.naturalHeight);
        return [image.currentSrc.split('/').pop(), width, Math.max(-box.left, box.right - edge)];
    }));
})()"""

# Each takes the one drawing on the page. Text is cut down to the height of its small letters.
COLLISIONS = """() => {
    const frame = document.querySelector('svg').getBoundingClientRect();
    const words = [...document.querySelectorAll('text')].map(
        text => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.4 * a.height;
    return words.flatMap(([word, box], i) => [
        ...words.slice(0, i).filter(other => meet(box, other[1])).map(o => `${word} on ${o[0]}`),
        ...box.left < frame.left - 1 || box.right > frame.right + 1 ? [`${word} is cut`] : []]);
}"""
FILLS = """() => [...document.querySelectorAll('polygon, ellipse, path, text')].map(
    mark => getComputedStyle(mark).fill).filter(fill => fill.startsWith('rgb('))"""


@dataclass
class Shown:
    """A drawing, as a page shows it."""

    file: str
    svg: ElementTree.Element
    scale: float  # pixels to the point
    overhang: float  # pixels outside its column

    def marks(self, tag: str) -> list[ElementTree.Element]:
        return list(self.svg.iterfind(f".//{{*}}{tag}"))

    def smallest_text(self) -> float:
        sizes = (float(text.attrib["font-size"]) for text in self.marks("text"))
        return self.scale * min(sizes, default=math.inf)

    def sector_width(self) -> float | None:
        """In a figure of sectors alone: the width of their cells, shared among them."""
        words = " ".join(text.text or "" for text in self.marks("text"))
        sectors = sum(map(int, re.findall(r"(\d+) sectors?, \d+ of \d+ bytes used", words)))
        if not sectors or "shuffle" in words:
            return None
        _paper, *cells = [
            [float(number) for number in re.split("[ ,]", polygon.attrib["points"].strip())]
            for polygon in self.marks("polygon")
        ]
        key_y = cells[-1][1]
        widths = [max(cell[::2]) - min(cell[::2]) for cell in cells if cell[1] != key_y]
        return self.scale * sum(widths) / sectors


def channels(colour: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", colour)]


def first_pixel(png: bytes) -> list[int]:
    packed, at = b"", 8
    while at < len(png):
        size = int.from_bytes(png[at : at + 4], "big")
        packed += png[at + 8 : at + 8 + size] if png[at + 4 : at + 8] == b"IDAT" else b""
        at += size + 12
    return list(zlib.decompress(packed)[1:4])


class Figures(Reader):
    def shown(self, width: int, media: str) -> Iterator[Shown]:
        self.view(width, "light", media)
        for file, pixels, overhang in self.js(SHOWN):
            svg = ElementTree.parse(HTML / file).getroot()
            yield Shown(file, svg, pixels / float(svg.attrib["viewBox"].split()[2]), overhang)

    def assert_can_be_read(self, figures: list[Shown]) -> None:
        self.assertGreaterEqual(len(figures), 60)
        self.assertEqual([f.file for f in figures if f.overhang > 0.5], [])
        sizes = {f.file: round(f.smallest_text(), 1) for f in figures}
        self.assertEqual({file: size for file, size in sizes.items() if size < LEAST_TEXT}, {})
        sectors = {f.file: width for f in figures if (width := f.sector_width())}
        self.assertGreaterEqual(len(sectors), 5)
        self.assertLess(max(sectors.values()) / min(sectors.values()), 1.03, sectors)

    def in_each_drawing(self, function: str) -> dict[str, Any]:
        """Puts each drawing into an empty page, where a script can see its parts."""
        drawings = sorted([*HTML.glob("[0-9][0-9]-*.svg"), *HTML.glob("atlas-*.svg")])
        self.assertGreaterEqual(len(drawings), 100)
        self.driver.get("about:blank")
        found = self.driver.execute_script(
            f"return arguments[0].map(svg => (document.body.innerHTML = svg, ({function})()))",
            [path.read_text("utf-8") for path in drawings],
        )
        return {path.name: result for path, result in zip(drawings, found, strict=True)}

    def paper(self) -> list[int]:
        """The colour on the screen at a corner of the page's first figure."""
        self.js("one('.figure img').scrollIntoView({block: 'center', behavior: 'instant'})")
        box = self.js("one('.figure img').getBoundingClientRect().toJSON()")
        left, top = self.js("[scrollX, scrollY]")
        clip = {"x": left + box["x"] + 3, "y": top + box["y"] + 3, "width": 1, "height": 1}
        shot = self.driver.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip | {"scale": 1}})
        return first_pixel(base64.b64decode(shot["data"]))

    def test_each_fits_with_text_that_can_be_read_and_sectors_of_one_size(self) -> None:
        views: dict[tuple[int, str], list[Shown]] = {view: [] for view in VIEWS}
        for page in sorted(HTML.glob("*.html")):
            if b'class="figure"' in page.read_bytes():
                self.view(WIDE, "light")
                self.open(page.name)
                for view, figures in views.items():
                    figures += self.shown(*view)
        for view, figures in views.items():
            with self.subTest(view):
                self.assert_can_be_read(figures)

    def test_no_words_collide_or_are_cut(self) -> None:
        collisions = self.in_each_drawing(COLLISIONS)
        self.assertEqual({file: words for file, words in collisions.items() if words}, {})

    def test_dark_colours_stay_apart(self) -> None:
        light = self.in_each_drawing(FILLS)
        self.view(WIDE, "dark")
        dark = self.in_each_drawing(FILLS)
        twins: dict[str, str] = {}
        for file in light:
            pairs = dict(zip(light[file], dark[file], strict=True))
            unchanged = [colour for colour, twin in pairs.items() if colour == twin]
            self.assertEqual(unchanged, [], f"{file} has colours that are not in draw/palette.h")
            twins |= pairs
        tints = [twin for colour, twin in twins.items() if max(channels(colour)) > 200]
        self.assertGreaterEqual(len(tints), 7)
        for pair in itertools.combinations(tints, 2):
            self.assertGreater(math.dist(*map(channels, pair)), LEAST_COLOUR_DISTANCE, pair)

    def test_the_paper_follows_the_theme_and_not_the_system(self) -> None:
        for system, theme in (("light", "dark"), ("dark", "light")):
            self.view(WIDE, system)
            self.open("chapter-subbyte.html")
            self.js(f"document.documentElement.className = '{theme}-mode'")
            page = channels(self.js("getComputedStyle(document.body).backgroundColor"))
            self.assertEqual(self.paper(), page, theme)


if __name__ == "__main__":
    main()
