"""The shape of a failure is named in an exercise that has no known mistakes at all."""

from course import CourseTest

MANIFEST = "title: Scale\nchapter: 9\norder: 1\nkind: kernel\nminutes: 1\nread: idea\n"
ARRAY_CHECK = """
#include <lab/kit/device.h>
void copy(int32_t *out, const int32_t *in, unsigned n);
Test(copy, any_length) {
    for (unsigned n = 8; n <= 200; n += 33) {
        int32_t values[200];
        for (unsigned i = 0; i < n; i++)
            values[i] = (int32_t)(lab_random() % 200000) - 100000;
        lab_case("copy(out, in, %u)", n);
        const int32_t *in = lab_device_input("in", values, n, LAB_I32);
        int32_t *out = lab_device_output(n, LAB_I32);
        copy(out, in, n);
        const bl_sim_counts used = lab_run(BL_OK);
        lab_expect("out", lab_fetch(out), values, n, LAB_I32);
        lab_budget("load instructions", used.loads.requests, 2 * ((n + 31) / 32) + 1);
    }
}
"""
KERNEL = """__global__ void kernel(int32_t *out, const int32_t *in, unsigned n) {
    const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i < n) { %s }
}
extern "C" void copy(int32_t *out, const int32_t *in, unsigned n) {
    kernel<<<(n + 63) / 64, 64>>>(out, in, n);
}
"""
ROUND_CHECK = """
#include <lab/kit/lab.h>
#include <math.h>
int nearest(const float *x);
static void check(float x) {
    lab_case("nearest(x + 1)");
    const float *both = lab_input("x", (float[]){7, x}, 2, LAB_F32);
    lab_feed(0, "x", 1, 1);
    lab_expect_int(nearest(both + 1), isnan(x) ? 0 : lrintf(x), LAB_I16);
}
Test(nearest, any_value) {
    for (int i = 0; i < 2000; i++)
        check(i % 2 ? (float)(i / 2) / 10 : (float)(i / 2) / -10);
    check(nextafterf(256, 0));
    check(NAN);
}
"""
BYTE_CHECK = """
#include <lab/kit/lab.h>
uint8_t answer(void);
Test(answer, one_byte) {
    lab_case("answer()");
    lab_expect_int(answer(), 7, LAB_U8);
}
"""

BYTES_CHECK = """
#include <lab/kit/lab.h>
void count(uint8_t *out);
Test(count, every_byte) {
    uint8_t expected[256];
    for (int i = 0; i < 256; i++)
        expected[i] = (uint8_t)i;
    lab_case("count(out)");
    uint8_t *out = lab_output(256, LAB_U8);
    count(out);
    lab_expect("out", out, expected, 256, LAB_U8);
}
"""
FUNCTION = """#include <math.h>
int nearest(const float *p) { const float x = *p; const int right = x == x ? lrintf(x) : 0; %s }
"""


class Shapes(CourseTest):
    def add_exercise(self, ending: str, check: str) -> None:
        self.keep_only()
        files = {"exercise.txt": MANIFEST, "check.c": check, "starter" + ending: "// Task\n"}
        self.write_all("exercises/scale", files)
        self.ending = ending

    def report_on(self, text: str) -> str:
        self.answer("scale" + self.ending, text)
        return " ".join(self.lab("check", "scale", status=1).split())

    def test_each_shape_of_an_array(self) -> None:
        self.add_exercise(".cu", ARRAY_CHECK)
        shapes = {
            "out[i] = in[t];": "only the first block is right",
            "out[t] = in[t];": "only the first block is right",
            "out[i] = in[i % 32];": "only the first warp is right",
            "if (i < n / 4 * 4) out[i] = in[i];": "the tail is missing",
            "if (i) out[i] = in[i];": "the head is missing",
            "if (i % 2 == 0) out[i] = in[i];": "only one element in 2 is stored",
            "out[i] = i % 2 ? in[i] * 3 : in[i];": "only the odd elements are wrong",
            "out[i] = i % 8 ? in[i] : in[i] * 3;": "only element 0 of every 8 is wrong",
            "out[i] = in[(i + 1) % n];": "shifted: element i has what belongs at i + 1",
            "out[i] = in[2 * i % n];": "strided: element i has what belongs at i * 2",
            "out[i] = in[n - 1 - i];": "the output is reversed",
            "out[i] = in[i] + 1;": "off by one, too high",
            "out[i] = abs(in[i]);": "only negative inputs fail",
            "out[i] = (int16_t)in[i];": "cut to its low 16 bits",
            "out[i] |= in[i];": "old contents leaked in",
            "int sum; out[i] = in[i] > 0 ? in[i] : sum;": "used before it is set",
            "": "nothing is stored at all",
        }
        for body, shape in shapes.items():
            with self.subTest(body):
                self.assertIn(shape, self.report_on(KERNEL % body).partition("It looks like")[2])

    def test_the_picture_names_the_input_the_thread_and_the_line(self) -> None:
        self.add_exercise(".cu", ARRAY_CHECK)
        report = self.report_on(KERNEL % "out[i] = in[i] + (i == 70);")
        self.assertRegex(report, r"comes from: in\[70\] = -?\d+ Thread 6 of block 1 stored it")
        self.assertIn("3 | if (i < n) { out[i] = in[i] + (i == 70); }", report)

    def test_a_budget_lists_the_lines_that_spent_it(self) -> None:
        self.add_exercise(".cu", ARRAY_CHECK)
        body = "int x = in[i];\nfor (int k = 0; k < 5; k++) x |= in[i];\nout[i] = x;"
        self.assertRegex(self.report_on(KERNEL % body), r"1 on line 3 \| .* 5 on line 4 \| for")

    def test_each_kind_of_input(self) -> None:
        self.add_exercise(".c", ROUND_CHECK)
        shapes = {
            "return x == x ? lroundf(x) : 0;": "only ties fail",
            "return x == x ? right : 7;": "only NaN fails",
            "return right & 255 | (right > 255) << 8;": "the sign is not extended",
            "return x < 0 ? right - 9 : right;": "only negative inputs fail",
            "return x > 255 ? 3 : right;": "an edge case: only one of 2002",
        }
        for body, shape in shapes.items():
            with self.subTest(body):
                self.assertIn(shape, self.report_on(FUNCTION % body))

    def test_an_input_has_digits_enough_to_tell_it_from_its_neighbours(self) -> None:
        self.add_exercise(".c", ROUND_CHECK)
        report = self.report_on(FUNCTION % "return x > 255 ? 3 : right;")
        self.assertIn("~256", report)
        self.assertIn("comes from: x[1] = 255.999985", report)

    def test_nothing_is_said_of_noise(self) -> None:
        self.add_exercise(".cu", ARRAY_CHECK)
        self.assertNotIn("looks like", self.report_on(KERNEL % "out[i] = in[i] * 37 + i;"))

    def test_a_returned_byte_that_equals_the_junk_is_no_leak(self) -> None:
        self.add_exercise(".c", BYTE_CHECK)
        for junk in (0xA5, 0x5A):
            report = self.report_on(f"unsigned char answer(void) {{ return {junk}; }}")
            self.assertIn("answer()", report)
            self.assertNotIn("old contents", report)

    def test_a_byte_that_equals_the_junk_by_chance_is_no_leak(self) -> None:
        self.add_exercise(".c", BYTES_CHECK)
        loop = "void count(unsigned char *out) { for (int i = 0; i < 256; i++) %s }"
        self.assertNotIn("old contents", self.report_on(loop % "out[i] = 37 * i + 1;"))
        self.assertIn("old contents", self.report_on(loop % "out[i] |= i;"))

    def test_nothing_is_said_when_two_shapes_fit(self) -> None:
        # Alternating signs, shifted by one, are also those signs flipped.
        random = "(int32_t)(lab_random() % 200000) - 100000"
        self.add_exercise(".cu", ARRAY_CHECK.replace(random, "i % 2 ? 5 : -5"))
        self.assertNotIn("looks like", self.report_on(KERNEL % "out[i] = -in[i];"))
