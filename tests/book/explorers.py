"""The live explorers. reader.py has the usage."""

import itertools
import math
import random
import re
import struct
from decimal import Decimal

from reader import CHAPTERS, PHONE, WIDE, Keys, Reader, Select, main

EXPLORED = ["primer", *CHAPTERS]
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"

# Each fill of the picture, and the page behind it, as red, green and blue.
COLOURS_SEEN = """(() => {
    const pen = document.createElement("canvas").getContext("2d");
    const seen = (colour) => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 9, 9);
        return [...pen.getImageData(4, 4, 1, 1).data.slice(0, 3)];
    };
    const paper = getComputedStyle(one("#explorer .picture"));
    const fills = [...all("#explorer .cell").map((cell) => getComputedStyle(cell).backgroundColor),
                   ...all("#explorer rect").map((box) => getComputedStyle(box).fill)];
    return [...new Set([paper.backgroundColor, ...fills])].map(seen);
})()"""


def rounded(x: float, code: str = "f") -> float:
    """The nearest float, or with "e" the nearest f16."""
    return float(struct.unpack(code, struct.pack(code, x))[0])


def float_of(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


def q8_0(values: list[float]) -> tuple[float, list[int]]:
    """A block's scale, and the multiple of it that each value becomes."""
    step = rounded(max(map(abs, values)) / 127)
    scaled = [rounded(x * rounded(1 / step)) if step else 0 for x in values]
    return rounded(step, "e"), [int(x + math.copysign(0.5, x)) for x in scaled]


def q4_0(values: list[float]) -> tuple[float, list[int]]:
    step = max(values, key=abs) / -8
    scaled = [rounded(x * rounded(1 / step)) if step else 0 for x in values]
    return rounded(step, "e"), [min(15, int(rounded(x + 8.5))) - 8 for x in scaled]


class Explorers(Reader):
    def explore(self, chapter: str) -> None:
        self.open(f"chapter-{chapter}.html")
        self.wait_for(lambda: self.find("#explorer").is_displayed())

    def set(self, **values: object) -> None:
        for name, value in values.items():
            control = self.find(f"#explorer [name={name}]")
            if control.tag_name == "select":
                Select(control).select_by_visible_text(str(value))
            elif isinstance(value, bool):
                if control.is_selected() != value:
                    control.click()
            else:
                move = "const [c, v] = arguments; c.value = v; c.dispatchEvent(new Event('input'))"
                self.driver.execute_script(move, control, str(value))

    def click(self, cell: str) -> None:
        self.find(f"#explorer [data-key='{cell}']").click()

    def shown(self) -> str:
        return str(self.js("one('#explorer').innerText"))

    def assert_shows(self, *texts: str) -> None:
        shown = self.shown()
        for text in texts:
            self.assertIn(text, shown)

    def number_after(self, words: str) -> float:
        shown = self.shown()
        found = re.search(rf"{words} ({NUMBER})", shown)
        assert found, f"no number after {words!r} in {shown}"
        return float(found[1])

    def cells(self, row: str) -> list[str]:
        return list(self.js(f'all(`[data-key^="{row} "]`).map((cell) => cell.textContent)'))

    def assert_float(self, bits: int) -> None:
        """The primer's explorer shows this finite float, other than 0 or the largest."""
        x = float_of(bits)
        self.assertEqual("".join(self.cells("x")), f"{bits:032b}")
        kind = "Subnormal" if abs(x) < 2**-126 else "Normal"
        self.assert_shows(kind, f"exactly {Decimal(x):f}.")
        below, above = sorted([float_of(bits - 1), float_of(bits + 1)])
        for side, gap in (("below", x - below), ("above", above - x)):
            self.assertEqual(rounded(self.number_after(rf"gap {side} is \S+ =")), gap)
            power = f"{math.log2(gap):.0f}".translate(RAISED)
            self.assert_shows(f"gap {side} is 2{power} ")

    def test_primer(self) -> None:
        for width in (WIDE, PHONE):
            self.view(width, "light")
            self.explore("primer")
            for x in (0.1, 1, -2.5, 16777217, 3e38, 2**-126, -1e-40, 1e-45):
                self.set(x=x)
                self.assert_float(struct.unpack("<I", struct.pack("<f", x))[0])
            self.click("x bit 30")
            self.assert_float(0x40000001)
            self.set(x="1e39")
            self.assert_shows("An infinity", "below 0x7f7fffff")
            self.click("x bit 0")
            self.click("x bit 31")
            self.assert_shows("A NaN", "0xff800001 = nan")
            self.assertNotIn("the float", self.shown())
            self.set(landmark="minus zero")
            self.assert_shows("A zero", "above 0x00000001", "below 0x80000001")
            self.set(landmark="the largest")
            self.assert_shows("above 0x7f800000 = inf", "gap below is 2¹⁰⁴ ")

    def assert_block(self, name: str, weights: list[float], x: list[float], j: int) -> None:
        self.set(weights=" ".join(map(str, weights)), x=",".join(map(str, x)), isQ4=name, watched=j)
        weights, x = (
            [rounded(v) for v in given] + [0] * (32 - len(given)) for given in (weights, x)
        )
        scale, steps = q4_0(weights) if name == "Q4_0" else q8_0(weights)
        x_scale, x_steps = q8_0(x)
        if name == "Q4_0":
            codes = [step + 8 for step in steps]
            packed = bytes(codes[i] + 16 * codes[i + 16] for i in range(16))
            place = f"the {('low', 'high')[j // 16]} nibble of byte {2 + j % 16}"
        else:
            codes, packed, place = steps, struct.pack("32b", *steps), f"byte {2 + j}"
        block = struct.pack("<e", scale) + packed
        self.assertEqual("".join(self.cells(f"the block's {len(block)} bytes")), block.hex())
        self.assertEqual(list(map(int, self.cells("codes"))), codes)
        self.assertEqual(list(map(int, self.cells("x as Q8_0"))), x_steps)
        self.assert_shows(f"Its code, {codes[j]}, is {place},")
        total = sum(a * b for a, b in zip(steps, x_steps, strict=True))
        for words, value in (
            ("scale =", scale),
            ("comes back as", steps[j] * scale),
            ("add up to", total),
            ("dot product is", rounded(total * scale * x_scale)),
        ):
            self.assertEqual(rounded(self.number_after(words)), value, words)
        error = max(abs(step * scale - w) for step, w in zip(steps, weights, strict=True))
        exact = math.fsum(a * b for a, b in zip(weights, x, strict=True))
        self.assertAlmostEqual(self.number_after("largest error is"), error, delta=error / 100)
        self.assertAlmostEqual(self.number_after("the floats is"), exact, delta=abs(exact) / 1e5)

    def test_matvec(self) -> None:
        chance = random.Random(7)
        for width in (WIDE, PHONE):
            self.view(width, "light")
            self.explore("matvec")
            weights, x = ([chance.gauss(0, 1) for _ in range(32)] for _ in range(2))
            for name in ("Q4_0", "Q8_0"):
                self.assert_block(name, weights, x, chance.randrange(16, 32))
                self.assert_block(name, [8, -8, 0.5, -0.5, 2.5], [127, 0.5, -2.5], 1)
            self.assert_block("Q4_0", [0.0], x, 0)
        self.set(weights="1 " * 33)
        self.assert_shows("That is 33 values")
        self.set(weights="1 inf")
        self.assert_shows("must be a finite float")

    def test_subbyte(self) -> None:
        self.explore("subbyte")
        self.assert_shows("straddles bytes 0 and 1, and holds 2.")
        self.set(bits=4, index=0, value=3)
        self.set(index=1, value=-2)
        self.assert_shows("bytes 0 to 3 e3 ")
        self.click("bytes 0 to 3 byte 0 bit 7")
        self.assert_shows("holds 6.")
        self.set(msbFirst=True)
        self.assert_shows("holds 3.")

    def test_lyse(self) -> None:
        self.explore("lyse")
        self.assert_shows("0x22221111", "0x00003333", "6 bytes lyses into 2 words")
        self.set(values="16777217.25", type="double")
        self.assert_shows(
            *(f"0x{word:08x}" for word in struct.unpack("<II", struct.pack("<d", 16777217.25)))
        )
        self.click("word 1 bit 31")
        self.assertEqual(self.find("[name=values]").get_attribute("value"), "-16777217.25")
        self.set(values="1 2 3")
        self.assert_shows("That is 24 bytes")

    def test_vector(self) -> None:
        self.explore("vector")
        self.set(offset=4, size=40, width=16)
        self.assert_shows("Head: 12 bytes. Body: 1 vector. Tail: 12 bytes.")
        self.set(size=3)
        self.assert_shows("Head: 3 bytes. Body: 0 vectors. Tail: 0 bytes.")

    def test_round(self) -> None:
        self.explore("round")
        for x in (0.5, 1.5, 2.5, -2.5, 3.7, 4194303.5):
            self.set(x=x)
            self.assert_shows(f"{x} rounds to {round(x)}.")
        self.click("x bit 31")
        self.assert_shows("-4194303.5 rounds to -4194304.")
        self.set(x="-inf")
        self.assert_shows("cannot be trusted")
        self.set(x="<b>two")
        self.assert_shows('"<b>two" is not a number.')

    def test_fixed(self) -> None:
        self.explore("fixed")
        self.set(x=0.1, gain=25)
        self.assert_shows("2.5 rounds to 2.")
        self.click("q bit 7")
        self.assert_shows("rounds to -126.")
        self.set(x="3e9", bits=4, signed=False)
        self.assert_shows("saturates to 15.")
        self.set(x="nan")
        self.assert_shows("NaN gives 0.")

    def test_shuffle(self) -> None:
        self.explore("shuffle")
        self.assert_shows("Lane 3 reads lane 5")
        self.set(watched=6)
        self.assert_shows("Lane 6 keeps its own")
        self.set(mode="xor", width=32, operand=17)
        sources = ", ".join(str(lane ^ 17) for lane in range(32))
        self.assertTrue(self.find(".lanes svg").accessible_name.endswith(sources))

    def test_narrow(self) -> None:
        self.explore("narrow")
        self.set(x=470)
        self.assert_shows("code 0x7e", "stored as 448.")
        self.set(saturate=False)
        self.assert_shows("code 0x7f", "stored as nan.")
        largest = {"f16": 65504, "e5m2": 57344, "e2m3": 7.5, "e3m2": 28, "e2m1": 6}
        for name, value in largest.items():
            self.set(saturate=True, x="inf", format=name)
            self.assert_shows(f"stored as {value}.")
        self.click("code bit 0")
        self.assert_shows("stored as 4.")

    def test_packed_halves(self) -> None:
        self.explore("packed")
        nibbles = [11, 6, 13, 8, 0, 15, 9, 3]
        self.assert_shows("0x6400640b", "hold w0 and w4. Less 8, they are 3 and -8.")
        order = (0, 4, 1, 5, 2, 6, 3, 7)
        self.assertEqual(self.cells("results"), [str(nibbles[i] - 8) for i in order])
        self.set(interleave=True, pair=3, zeroPoint=16)
        self.assert_shows("0x64306490", "hold w6 and w7.")
        for name in ("f16", "bf16"):
            self.set(isBf16=name)
            self.assertEqual(self.cells("results"), [str(n - 16) for n in nibbles])
        self.assert_shows("0x43034309")
        self.click("stored bit 16")
        self.assertEqual(self.find("[name=word]").get_attribute("value"), "0x39f08d7b")
        self.set(word="123456789")
        self.assert_shows("is not a word")

    def test_packed_moves(self) -> None:
        self.explore("packed")
        self.set(word="junk", move="permute")
        self.assertFalse(self.find("[name=word]").is_displayed())
        self.assert_shows("The result is 0x5591c400.")
        self.click("selector bit 15")
        self.set(high="8000")
        self.assert_shows("The result is 0xff910000.", "the sign of byte 5.")
        self.set(move="three-input logic", low="ff00", high="f0f0", third="1234", table="ea")
        self.assert_shows(f"give 0x{0xFF00 & 0xF0F0 | 0x1234:08x}.")
        self.set(table="100")
        self.assert_shows("only 8 bits")
        self.set(move="swizzle")
        cases = ((8, 0, 3, 8), (8, 3, 3, 1), (16, 3, 3, 2), (16, 3, 4, 1))
        for columns, bits, shift, turns in cases:
            self.set(columns=columns, bits=bits, shift=shift)
            self.assert_shows(f"column 2 in {turns} turn")

    def test_mma(self) -> None:
        self.explore("mma")
        self.assert_shows("element 14 of lane 6: bits 16 to 23 of a[3]. Its value is 26.")
        self.click("a[3] bit 23")
        self.assert_shows("= 0x1b9a1918", "Its value is -102.")
        # The lane that the PTX ISA gives to each row and column.
        tiles = {
            "A, of bytes": lambda row, col: row % 8 * 4 + col % 16 // 4,
            "B, of bytes": lambda row, col: col * 4 + row % 16 // 4,
            "A, of f16": lambda row, col: row % 8 * 4 + col % 8 // 2,
            "B, of f16": lambda row, col: col * 4 + row % 8 // 2,
            "C or D": lambda row, col: row % 8 * 4 + col // 2,
        }
        for tile, lane_at in tiles.items():
            self.set(tile=tile)
            cells = self.js("all('.tile button').map(b => [b.dataset.key, b.textContent])")
            for key, lane in cells:
                self.assertEqual(int(lane), lane_at(*map(int, key.split()[1:])), (tile, key))
            self.assertEqual(len(self.find_all(".tile .marked")), len(cells) // 32)
        self.set(tile="B, of f16")
        self.click("element 11 5")
        self.assert_shows("element 3 of lane 21: bits 16 to 31 of b[1].", "= 0x49804900")

    def test_mma_by_arrow_keys(self) -> None:
        self.explore("mma")
        self.click("element 0 15")
        self.type(Keys.ARROW_UP, Keys.ARROW_RIGHT, Keys.ARROW_DOWN)
        self.assert_shows("Row 1, column 16 is element 8 of lane 4: bits 0 to 7 of a[2].")
        self.type(Keys.TAB)
        focused = self.driver.switch_to.active_element
        self.assertEqual(focused.get_attribute("data-key"), "a[2] bit 31")

    def assert_works_by_keyboard(self) -> None:
        name = "part.ariaLabel ?? part.labels?.[0]?.firstChild.innerText ?? ''"
        for label in self.js(
            f"all('#explorer :is(input, select, button, svg)').map(part => {name})"
        ):
            self.assertRegex(label, "[a-z]")
        for cell in self.find_all("#explorer button")[-1:]:
            key, before = cell.get_attribute("data-key"), cell.text
            cell.send_keys(" ")
            focused = self.driver.switch_to.active_element
            self.assertEqual(focused.get_attribute("data-key"), key)
            self.assertNotEqual(focused.text, before)

    def test_each_suits_a_dark_phone_and_a_keyboard(self) -> None:
        self.view(PHONE, "dark")
        for chapter in EXPLORED:
            with self.subTest(chapter):
                self.explore(chapter)
                self.assertLessEqual(self.js("one('#explorer').scrollWidth"), PHONE)
                colours = self.js(COLOURS_SEEN)
                self.assertLess(max(colours[0]), 64)
                for pair in itertools.combinations(colours, 2):
                    self.assertGreater(math.dist(*pair), 30, pair)
                self.assert_works_by_keyboard()

    def test_a_page_is_whole_without_scripts(self) -> None:
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(
            self.driver.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False}
        )
        self.open("chapter-subbyte.html")
        self.assertFalse(self.find("#explorer").is_displayed())
        for part in (".figure img", ".listing.code", "a[rel=next]"):
            self.assertTrue(self.find(part).is_displayed(), part)


if __name__ == "__main__":
    main()
