"""`--trace`: the steps on its page, against what each kernel must do."""

import json
import struct
import unittest
from html.parser import HTMLParser

from support import FINDINGS, InFolder, call

# One program, so that it is compiled once. Its argument picks what it launches.
PROGRAM = r"""
    #include <assert.h>
    #include <bitlane/kernel.h>
    #include <stdlib.h>

    __global__ void flip(int *out, const int *in) {
        __shared__ int tile[8][32];
        const int x = threadIdx.x, y = threadIdx.y, base = 64 * blockIdx.y;
        tile[y][x] = in[base + 8 * y + x]; // flip in
        __syncthreads(); // flip waits
        out[base + 8 * y + x] = tile[x][y]; // flip out
    }

    __device__ void put(int *to, int value) {
        *to = value; // put
    }

    __global__ void branch(int *out) {
        if (threadIdx.x % 2)
            put(&out[threadIdx.x], -1); // odd
        else
            out[threadIdx.x] = 7; // even
    }

    __global__ void count(int *out) {
        atomicAdd(out, 10);
        bl_ref_set_atomic(bl_ref_at(out + 100, threadIdx.x, bl_uint(4)), 9); // nibble
    }

    struct big { int word[10]; };
    __global__ void copy(int *out, const int *in) {
        ((int4 *)out)[threadIdx.x] = ((const int4 *)in)[threadIdx.x + 1];
        ((big *)out)[threadIdx.x + 1] = ((const big *)in)[threadIdx.x];
    }

    __global__ void meet(int *out) {
        const int lane = threadIdx.x, all = 0xFF;
        out[lane] = __shfl_xor_sync(all, 100 + lane, 3);
        out[lane] = __ballot_sync(all, lane % 3);
        out[lane] = __any_sync(all, lane == 2);
        out[lane] = __all_sync(all, lane != 2);
        out[lane] = __uni_sync(all, 0);
        out[lane] = __match_any_sync(all, lane / 2);
        out[lane] = __reduce_add_sync(all, 3u * lane);
        out[lane] = __reduce_max_sync(all, 5u ^ lane);
        out[lane] = __reduce_or_sync(all, 3u << lane);
        out[lane] = __reduce_xor_sync(all, 3u << lane);
    }

    __global__ void tiles(int *out) {
        __shared__ int4 rows[8];
        if (threadIdx.x < 8)
            rows[threadIdx.x] = make_int4(threadIdx.x, 1, 2, 3);
        __syncwarp();
        uint32_t a[4] = {0}, b[2] = {threadIdx.x, 7};
        int d[4] = {0};
        bl_ldmatrix(a, 1, &rows[threadIdx.x % 8]); // tiles load
        bl_mma_i8(d, a, b, d); // tiles multiply
        ((int4 *)out)[threadIdx.x] = make_int4(d[0], d[1], d[2], d[3]);
    }

    __global__ void leave(int *out) {
        if (threadIdx.x >= 3)
            return;
        const int next = __shfl_down_sync(0xFFFFFFFF, (int)threadIdx.x, 1); // left shuffle
        __syncthreads(); // left barrier
        if (threadIdx.x < 2)
            out[threadIdx.x] = next;
    }

    __global__ void stray(int *out) {
        out[threadIdx.x] = 1; // </script><!-- "café" & \endhtmlonly 'é' <b>
        *(int *)((char *)out + 1) = 2; // stray
    }

    __global__ void doubt(int *out) {
        assert(out[0] == 12345); // doubt
    }

    __global__ void toil(int *out) {
        for (int i = 0; i < 1500; i++)
            out[threadIdx.x] += 1;
    }

    int main(int, char **argv) {
        int *in, *out;
        cudaMallocManaged(&in, 4096);
        cudaMallocManaged(&out, 4096);
        for (int i = 0; i < 1024; i++)
            in[i] = 1000 + i, out[i] = 0;
        for (const char *letter = argv[1]; *letter; letter++) {
            switch (*letter) {
            case 'f': flip<<<dim3(1, 2), dim3(8, 8)>>>(out, in); break; // launch
            case 'b': branch<<<1, 6>>>(out); break;
            case 'a': count<<<1, 4>>>(out); break;
            case 'c': copy<<<1, 2>>>(out, in); break;
            case 'm': meet<<<1, 8>>>(out); break;
            case 'x': tiles<<<1, 32>>>(out); break;
            case 'l': leave<<<1, 8>>>(out); break;
            case 's': stray<<<1, 2>>>(out); break;
            case 'd': doubt<<<1, 1>>>(out); break;
            case 't': toil<<<1, 1>>>(out); break;
            case 'p': printf("%d\n", out[0]); break;
            case '!': abort();
            }
            cudaDeviceSynchronize();
        }
    }
"""
NAME = 'a "<b>" é.cu'


class Page(HTMLParser):
    """What a browser would find: the tags, the scripts, and the text of each line of source."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.source, self.scripts, self.text = [], {}, [], ""
        self.line = None
        self.feed(path.read_text())
        trace = json.loads(self.scripts[0])
        self.steps, self.regions = trace["steps"], trace["regions"]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.line = dict(attributes).get("data-line", self.line if tag == "span" else None)
        if self.line:
            self.source[self.line] = ""

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.scripts.append(data)
        elif self.line:
            self.source[self.line] += data.rstrip("\n")
        elif not self.cdata_elem:
            self.text += data

    def of_kind(self, kind):
        return [step for step in self.steps if step["kind"] == kind]

    def remarks(self, step):
        """The comments on the step's line, and on those that called it."""
        return [self.source[line].partition("// ")[2] for line in step["lines"]]

    def names(self, step):
        return {self.regions[region]["name"] for region in step["regions"]}


def words(values):
    return [word for value in values for (word,) in struct.iter_unpack("<i", bytes.fromhex(value))]


class Steps(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.home = InFolder()
        cls.home.setUp()
        cls.addClassCleanup(cls.home.doCleanups)
        cls.home.write(NAME, PROGRAM)
        done = cls.home.driver("cc", NAME, "-o", "program")
        assert done.returncode == 0, done.stderr

    def trace(self, letters, status=0, **environment):
        page = self.folder / "out.html"
        program = self.home.folder / "program"
        self.done = call(program, letters, BITLANE_SIM_TRACE=str(page), **environment)
        self.assertEqual(self.done.returncode, status, self.done.stderr)
        return Page(page)

    def test_each_thread_of_two_dimensional_blocks_moves_its_own_value_whatever_the_seed(self):
        for seed in "0", "7":
            page = self.trace("f", BITLANE_SIM_SEED=seed)
            launch = page.steps[0]
            self.assertEqual((launch["gridDim"], launch["blockDim"]), ([1, 2, 1], [8, 8, 1]))
            self.assertEqual((launch["kernel"], page.remarks(launch)), ("flip", ["launch"]))
            stored = {}
            for step in page.of_kind("store"):
                if page.names(step) == {"out"}:
                    first = 64 * step["block"][1] + 32 * step["warp"]
                    self.assertEqual(step["offsets"], [4 * (first + i) for i in step["lanes"]])
                    self.assertEqual((step["sectors"], page.remarks(step)), (4, ["flip out"]))
                    stored.update(zip(step["offsets"], words(step["after"]), strict=True))
            wanted = {4 * i: 1000 + i // 64 * 64 + i % 8 * 8 + i // 8 % 8 for i in range(128)}
            self.assertEqual(stored, wanted)

    def test_a_barrier_parts_the_tiles_stores_from_its_loads(self):
        page = self.trace("f")
        steps = [s for s in page.steps if s["kind"] == "barrier" or "tile" in self.used(page, s)]
        kinds = [step["kind"] for step in steps]
        self.assertEqual(kinds, ["store", "store", "barrier", "load", "load"] * 2)
        self.assertEqual((steps[2]["threads"], page.remarks(steps[2])), ([32, 32], ["flip waits"]))
        # A warp stores four rows into the same banks, and loads from eight.
        self.assertEqual(
            [(s["wavefronts"], s["conflicts"]) for s in steps[1:4:2]], [(4, 3), (8, 7)]
        )

    @staticmethod
    def used(page, step):
        return page.names(step) if "regions" in step else set()

    def test_the_sides_of_a_branch_are_two_steps_and_a_helper_names_its_caller(self):
        page = self.trace("b")
        seen = [(s["lanes"], words(s["after"]), page.remarks(s)) for s in page.of_kind("store")]
        self.assertEqual(
            seen, [([1, 3, 5], [-1] * 3, ["put", "odd"]), ([0, 2, 4], [7] * 3, ["even"])]
        )

    def test_atomics_follow_one_another(self):
        page = self.trace("a")
        add, *swaps = page.of_kind("atomic")
        self.assertEqual(words(add["before"]), [0, 10, 20, 30])
        self.assertEqual(words(add["after"]), [10, 20, 30, 40])
        # In each round of compare-and-swap, one lane wins and leaves.
        self.assertEqual([step["lanes"] for step in swaps], [[0, 1, 2, 3], [1, 2, 3], [2, 3], [3]])
        self.assertEqual([words(s["after"])[0] for s in swaps], [0x9, 0x99, 0x999, 0x9999])
        self.assertEqual(page.remarks(swaps[0]), ["nibble"])

    def test_a_struct_is_loaded_before_it_is_stored(self):
        steps = self.trace("c").steps[1:]
        self.assertEqual([step["kind"] for step in steps], ["load", "store"] * 2)
        self.assertEqual([step["sizes"] for step in steps], [[16, 16]] * 2 + [[40, 40]] * 2)
        self.assertEqual(words(steps[0]["before"]), list(range(1004, 1012)))
        self.assertEqual(words(steps[2]["before"]), [*range(1000, 1008), *range(1010, 1018)])
        self.assertEqual([step["before"] for step in steps[::2]], [s["after"] for s in steps[1::2]])

    def test_what_a_lane_gets_from_a_meeting_is_what_it_then_stores(self):
        page = self.trace("m")
        meetings = page.of_kind("meeting")
        self.assertEqual(len(meetings), 10)
        self.assertEqual([s["gets"] for s in meetings], [s["after"] for s in page.of_kind("store")])
        self.assertEqual(meetings[0]["sources"], [lane ^ 3 for lane in range(8)])
        self.assertEqual(words(meetings[0]["offers"]), list(range(100, 108)))

    def test_a_tensor_cores_instruction_is_one_step_with_its_fragments(self):
        page = self.trace("x")
        rows, dealt, product, store = page.steps[-4:]
        self.assertEqual((rows["lanes"], rows["wavefronts"]), (list(range(8)), 1))
        self.assertEqual((dealt["call"], page.remarks(dealt)), ("ldmatrix", ["tiles load"]))
        self.assertEqual(dealt["offers"], rows["before"] + [""] * 24)
        self.assertEqual(words(dealt["gets"]), words(rows["before"]))
        self.assertEqual(page.remarks(product), ["tiles multiply"])
        self.assertEqual(words(product["offers"][20:21]), [5, 0, 0, 0, 20, 7])
        self.assertEqual(product["gets"], store["after"])

    def test_lanes_that_are_let_go_by_others_ending_keep_their_line(self):
        page = self.trace("l")
        shuffle, barrier = page.steps[1:3]
        self.assertEqual((shuffle["lanes"], shuffle["sources"]), ([0, 1, 2], [1, 2, 3]))
        self.assertEqual(page.remarks(shuffle), ["left shuffle"])
        self.assertEqual((barrier["threads"], page.remarks(barrier)), ([3], ["left barrier"]))

    def test_a_run_that_is_stopped_ends_with_its_finding_and_all_text_stays_text(self):
        page = self.trace("bs", FINDINGS)
        self.assertEqual([step["kernel"] for step in page.of_kind("launch")], ["branch", "stray"])
        last = page.steps[-1]
        self.assertEqual((last["kind"], page.remarks(last)), ("finding", ["stray"]))
        self.assertIn(last["text"], self.done.stderr)
        self.assertIn(NAME, last["text"])
        self.assertIn(NAME, page.text)
        remark = "</script><!-- \"café\" & \\endhtmlonly 'é' <b>"
        self.assertEqual(page.remarks(page.of_kind("store")[-1]), [remark])
        self.assertEqual(len(page.scripts), 2)
        self.assertNotIn("b", [tag for tag, _ in page.tags])

    def test_a_failed_assert_and_a_crash_of_the_host_leave_a_page(self):
        page = self.trace("d!", -6)
        self.assertEqual([step["kind"] for step in page.steps], ["launch", "load", "finding"])
        self.assertEqual(page.remarks(page.steps[-1]), ["doubt"])

    def test_a_long_launch_leaves_room_for_the_next(self):
        page = self.trace("tpb")
        self.assertEqual(self.done.stdout, "1500\n")
        kinds = [step["kind"] for step in page.steps[1999:]]
        self.assertEqual(kinds, ["load", "limit", "launch", "store", "store"])
        self.assertIn("first 2000 steps of a launch", page.text)
        self.assertIn("first 2000 steps of a launch", self.done.stderr)
        self.assertNotIn("limit", self.trace("b").text)

    def test_past_the_runs_limit_only_findings_are_kept(self):
        page = self.trace("t" * 8 + "ps", FINDINGS)
        self.assertEqual(self.done.stdout, "12000\n")
        self.assertEqual([step["kind"] for step in page.steps[10000:]], ["limit", "finding"])

    def test_a_profile_counts_past_the_traces_limit(self):
        profile = self.folder / "out.json"
        self.trace("t", BITLANE_SIM_PROFILE=str(profile))
        self.assertEqual(
            json.loads(profile.read_text())["launches"][0]["global_load_sectors"], 1500
        )

    def test_a_run_with_no_launch_says_so(self):
        self.assertIn("nothing to play", self.trace("p").text)

    def test_a_page_that_cannot_be_finished_leaves_the_old_one(self):
        self.write("out.html", "old")
        command = 'trap "" XFSZ; ulimit -f 4; exec "$0" b'
        program = self.home.folder / "program"
        done = call("sh", "-c", command, program, cwd=self.folder, BITLANE_SIM_TRACE="out.html")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write out.html: File too large", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])


class Option(InFolder):
    def test_the_page_goes_where_it_was_asked_for_and_needs_nothing_else(self):
        source = """
            #include <unistd.h>
            __global__ void idle() {}
            int main() { idle<<<1, 1>>>(); return chdir("/"); }
        """
        self.assert_clean(self.run_source(source, "--trace", "out.html"), "")
        page = Page(self.folder / "out.html")
        self.assertEqual([step["kernel"] for step in page.steps], ["idle"])
        self.assertIn("querySelectorAll", page.scripts[1])
        links = [given[name] for _, given in page.tags for name in ("src", "href") if name in given]
        self.assertEqual(links, ["data:,"])

    def test_a_bad_path_is_refused_before_anything_is_compiled(self):
        for name in "a.cu", "b.cu", "kernel":
            self.write(name, "not CUDA")
        for options, status, told in [
            (["--trace"], 2, "needs a value"),
            (["--trace="], 2, "such as run.html"),
            (["--trace", "--debug"], 2, "such as run.html"),
            (["--trace", "b.cu"], 2, "such as run.html"),
            (["kernel", "--trace", "./kernel"], 2, "overwrite"),
            (["--trace", "."], 1, "is a folder"),
            (["--trace", "missing/out.html"], 1, "cannot write missing/out.html: No such file"),
            (["--trace", "a.cu/out.html"], 1, "Not a directory"),
            (["--trace", "out.html", "--profile=out.html"], 2, "both write"),
            (["--trace", "out.html", "--fast"], 2, "--trace needs"),
            (["--trace", "out.html", "--gpu"], 2, "not for --gpu"),
        ]:
            with self.subTest(options):
                done = self.driver("run", "a.cu", *options)
                self.assertEqual(done.returncode, status)
                self.assertIn(told, done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["not CUDA"] * 3)


if __name__ == "__main__":
    unittest.main()
