"""Plays the book's steppers, and the page that `bitlane run --trace` writes for another kernel.

Usage: stepper.py HTML_FOLDER [unittest's options]
"""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from reader import HTML, PHONE, WIDE, Reader, Select, main

STEPPERS = {
    "subbyte": ["lost"],
    "vector": ["ends"],
    "shuffle": ["split", "fold", "transpose"],
    "matvec": ["product"],
    "mma": ["tile"],
}
# WebDriver's codes for the keys.
LEFT, RIGHT, HOME, END, ENTER = "\ue012", "\ue014", "\ue011", "\ue010", "\ue007"

COLUMNS = """
__global__ void columns(float *out) {
    __shared__ float tile[32][32];
    tile[threadIdx.x][threadIdx.y] = threadIdx.x + 0.5f; // </script> "é" <i>
    __syncthreads();
    atomicAdd(out, tile[0][threadIdx.y]);
}
int main() {
    float *out;
    cudaMalloc(&out, 4);
    cudaMemset(out, 0, 4);
    columns<<<2, dim3(32, 2)>>>(out);
}
"""

# Goes through every step, and gives those in which something is wider than its place.
OVERFLOWS = """all('.stepper').flatMap(stepper => {
    const slider = stepper.querySelector('input'), found = [];
    const boxes = () => [stepper, ...stepper.querySelectorAll('[tabindex]')];
    for (let step = 1; step <= slider.max; step++) {
        slider.value = step;
        slider.dispatchEvent(new Event('input'));
        if (stepper.getBoundingClientRect().right > innerWidth ||
            boxes().some(box => box.scrollWidth > box.clientWidth))
            found.push(`${stepper.id} ${step}`);
    }
    return found;
})"""


class Steppers(Reader):
    root = ".stepper"

    def start(self, name: str) -> None:
        chapter = next(chapter for chapter, names in STEPPERS.items() if name in names)
        self.open(f"chapter-{chapter}.html")
        self.root = f"#stepper-{name}"

    def texts(self, selector: str) -> list[str]:
        texts: list[str] = self.js(f"all('{self.root} {selector}').map(e => e.textContent)")
        return texts

    def keys(self, *keys: str) -> None:
        self.find(f"{self.root} button:nth-child(2)").send_keys(*keys)

    def status(self) -> str:
        return self.texts("[role=status]")[0]

    def line(self) -> str:
        return self.texts("[aria-current]")[0]

    def values(self) -> list[str]:
        return self.texts(".stepper-value b")

    def arrows(self, lanes: int) -> list[tuple[int, int]]:
        """The lanes at the ends of each arrow, from where it is drawn."""
        ends = "e => [e.x1, e.x2].map(x => x.baseVal.value / e.ownerSVGElement.clientWidth)"
        drawn: Any = self.js(f"all('{self.root} line').map({ends})")
        return [(int(tail * lanes), int(head * lanes)) for tail, head in drawn]

    def test_the_lost_update_plays_forward_and_back(self) -> None:
        self.start("lost")
        self.keys(ENTER, RIGHT)
        self.assertIn("bl_ref_set", self.line())
        self.assertIn("monospace", self.find(".stepper-bits").value_of_css_property("font-family"))
        self.assertEqual(self.texts(".stepper-bits")[2:4], ["0000 0001", "0010 0000"])
        self.assertEqual(self.texts(".stepper-lane:nth-child(2) mark"), ["1", "0"])
        self.keys(RIGHT)
        self.assertIn("An update can be lost", self.texts(".stepper-finding")[0])
        self.keys(END)
        self.assertEqual(self.values(), ["0x00", "0x02", "0x00", "0x04"])
        self.keys(HOME, LEFT, RIGHT, RIGHT)
        self.press(lambda: self.find(f"{self.root} button"))
        self.assertRegex(self.status(), r"Step 2 of 7.*A load of 1 byte by lanes 0-3: 1 sector")

    def test_head_body_and_tail_take_their_own_lanes_and_widths(self) -> None:
        self.start("ends")
        self.keys(RIGHT)
        self.assertIn("4 bytes by lanes 0-2: 1 sector", self.status())
        self.keys(RIGHT, RIGHT)
        self.assertIn("16 bytes by lanes 0-3: 3 sectors", self.status())
        self.assertEqual(self.values(), [str(i) for i in range(4, 20)])
        self.assertEqual(self.texts(".stepper-row"), ["0", "12", "3"])
        self.keys(END)
        self.assertEqual(self.values(), ["20", "-20", "21", "-21"])

    def test_a_double_goes_as_two_words_and_arrives_whole(self) -> None:
        self.start("split")
        self.keys(RIGHT, RIGHT)
        self.assertEqual(self.arrows(4), [(1, 0), (2, 1), (3, 2), (3, 3)])
        self.assertEqual(self.values()[1], "0x14000000")
        self.keys(RIGHT)
        self.assertEqual(self.values()[1], "0x41700000")
        self.keys(RIGHT)
        self.assertEqual(self.values()[0], "16777217.25")
        Select(self.find(f"{self.root} select")).select_by_visible_text("hex")
        self.assertEqual(self.values()[:2], ["0x14000000", "0x41700000"])

    def test_the_fold_plays_to_its_end_and_leaves_its_neighbours_alone(self) -> None:
        self.start("fold")
        self.keys(END, LEFT, LEFT)
        self.assertEqual(self.arrows(8)[:2], [(2, 0), (3, 1)])
        self.press(lambda: self.find(f"{self.root} button:nth-child(3)"))
        self.wait_for(lambda: self.values() == ["255"])
        self.assertEqual(self.texts("button"), ["Back", "Next", "Play"])
        self.root = "#stepper-split"
        self.assertIn("Step 1 of", self.status())

    def test_the_transpose_brings_each_lane_its_struct(self) -> None:
        self.start("transpose")
        self.keys(RIGHT, RIGHT, RIGHT, RIGHT)
        for word in range(3):
            self.assertEqual(self.arrows(32), [((3 * i + word) % 32, i) for i in range(32)])
            self.assertEqual(self.values()[1::2], [str(3 * i + word) for i in range(32)])
            self.keys(RIGHT)

    def test_the_product_ends_with_the_sum_times_both_steps(self) -> None:
        self.start("product")
        self.keys(*[RIGHT] * 7)
        self.assertIn("__shfl_down_sync", self.status())
        total = sum(int(value) for value in self.values()[:2])
        self.keys(END)
        self.assertEqual([float(value) for value in self.values()], [total * 0.25 * 0.5])

    def test_every_step_fits_both_widths(self) -> None:
        for chapter, names in STEPPERS.items():
            self.open(f"chapter-{chapter}.html")
            self.assertEqual(len(self.find_all(".stepper[aria-label]")), len(names))
            for width, scheme in (WIDE, "light"), (PHONE, "dark"):
                self.view(width, scheme)
                self.wait_for(lambda: self.js("one('.stepper').offsetWidth < innerWidth"))
                self.assertEqual(self.js(OVERFLOWS), [], f"{chapter} at {width}")

    def test_without_scripts_the_kernel_is_still_there(self) -> None:
        switch = "Emulation.setScriptExecutionDisabled"
        self.driver.execute_cdp_cmd(switch, {"value": True})
        self.addCleanup(self.driver.execute_cdp_cmd, switch, {"value": False})
        self.start("fold")
        self.assertIn("bl_shuffle_down", self.find(self.root).text)
        self.assertEqual(self.find_all(f"{self.root} button"), [])

    def test_a_page_of_its_own_has_banks_and_follows_one_warp(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            source, page = Path(folder, "columns.cu"), Path(folder, "run.html")
            source.write_text(COLUMNS)
            driver = HTML.parent / "bin/bitlane-cc"
            subprocess.run([driver, "run", source, "--trace", page], check=True)
            self.driver.get(page.as_uri())
        Select(self.find("select")).select_by_visible_text("block 1, warp 1")
        self.assertRegex(self.status(), "Step 1 of 4.*32 wavefronts, 31 bank conflicts")
        self.assertIn('// </script> "é" <i>', self.line())
        self.assertIn("thread (3, 1): byte 388 of tile", self.texts(".stepper-lane")[3])
        banks = self.js("all('.stepper-cell').map(cell => cell.style.gridColumnStart)")
        self.assertEqual(banks, ["2"] * 32)
        self.find("body").send_keys(RIGHT)
        self.assertIn("64 of the block's 64 threads", self.status())
        self.keys(END)
        before, *_, after = map(float, self.values())
        self.assertEqual(after - before, 32 * 0.5)
        self.view(PHONE, "light")
        self.assertEqual(self.js(OVERFLOWS), [])


if __name__ == "__main__":
    main()
