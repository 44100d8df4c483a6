"""`bitlane run` and `bitlane cc` as commands: files, flags, refusals and tools that are missing."""

import os
import pty
import shutil
import subprocess
import unittest

from support import DRIVER, FINDINGS, InFolder, call

HELLO = """
    #include <stdio.h>
    __global__ void hello() { printf("%d", threadIdx.x); }
    int main() { hello<<<1, 3>>>(); cudaDeviceSynchronize(); }
"""

HOST_CALL = """
    int twice(int x) { return 2 * x; }
    __global__ void k(int *p) { *p = twice(1); }
    int main() {}
"""

# Each is compiled with `int main() {}` after it. The refusal is for its last line.
REFUSED = {
    "int f();\n__global__ void k(int *p) { *p = f(); }": "host function",
    "int g = 1;\n__global__ void k(int *p) { *p = g; }": "host's variables",
    "__global__ void k() { __shared__ int s = 0; }": "one thread assign",
    "__global__ void k(int n) { int a[n]; a[0] = 1; }": "constant size",
    "__global__ void k(int *p) { *p = rand(); }": "host function",
    "#include <algorithm>\n__global__ void k(int *p) { *p = std::max(*p, 1); }": "host function",
    "__device__ int f() { return 1; }\nint g() { return f(); }": "host cannot call",
    "__global__ void k() {}\nvoid g() { k(); }": "Launch it",
    "void k() {}\nvoid g() { k<<<1, 1>>>(); }": "__global__",
    "__global__ int k() {}": "through a pointer",
}

ACCEPTED = """
    #include <algorithm>
    #include <cassert>
    #include <cfloat>
    #include <cmath>
    #include <new>
    #include <utility>
    using namespace std;
    const int LIMIT = 3;
    constexpr float HALF = 0.5f;
    struct Pair { int a, b; };
    __constant__ struct { int a; } unnamed;
    __device__ int first = 0, second[2] = {1, 2};
    __noinline__ __device__ float same(float x) { return x; }
    __device__ float (*pointer)(float) = same;
    __global__ void odd(Pair, int, float array[], const int *const __restrict__ = nullptr) {}
    __global__ void k(float *x, int *n) {
        x[0] = std::sqrt(x[1]) + std::pow(x[1], 2) + std::abs(x[1]) + fabs(x[1]) + std::exp(HALF);
        x[1] = isnan(x[2]) + std::isinf(x[2]) + fminf(x[2], FLT_MAX) + erff(x[2]) + floor(x[2]);
        n[0] = abs(n[1]) + min(n[1], LIMIT) + max(1, 2) + std::move(n[2]) + (int)clock();
        Pair *pair = new (n) Pair{1, 2};
        delete new int(pair->a);
        for (int i : {1, 2})
            n[i] = lrintf(x[i]);
        memset(n, 0, 4);
        memcpy(n + 1, n, 4);
        assert(n[0] == 0);
    }
    int main() {}
"""

OUTSIDE = {
    "#include <thrust/device_vector.h>": "Thrust",
    "#include <cublas_v2.h>": "cuBLAS",
    "#include <mma.h>": "the wmma functions",
    "#include <cub/cub.cuh>": "CUB",
    "__global__ void k(cudaTextureObject_t t) { tex2D<float>(t, 0, 0); }": "textures",
    '__global__ void k(int *p) { asm volatile("mov.u32 %0, %%laneid;" : "=r"(*p)); }': "inline PTX",
    "cudaGraph_t graph;": "CUDA graphs",
    "#include <cooperative_groups.h>\n"
    "__global__ void k() { cooperative_groups::this_grid().sync(); }": "a barrier for the whole",
}


class Driver(InFolder):
    def only_tools(self, *names):
        """A PATH with the host's compiler and these, and nothing else."""
        folder = self.folder / "tools"
        folder.mkdir()
        for name in "g++", "as", "ld", *names:
            (folder / name).symlink_to(shutil.which(name))
        return str(folder)

    def write_project(self):
        self.write("inc/scale.h", 'void scale(int *x);\nextern "C" int seven(void);')
        self.write("seven.c", "int seven(void) { int class = 7; return class; }")
        self.write(
            "factor.cu",
            "__constant__ int factor = FACTOR;\n__global__ void k(int *x) { *x *= factor; }",
        )
        self.write(
            "scale.cu",
            '#include "scale.h"\n__global__ void k(int *);\nvoid scale(int *x) { k<<<1, 1>>>(x); }',
        )
        self.write(
            "main.cpp",
            """
            #include "scale.h"
            #include <cuda_runtime.h>
            #include <iostream>
            int main(int, char **argv) {
                int *x;
                cudaMallocManaged(&x, sizeof *x);
                *x = seven();
                scale(x);
                cudaDeviceSynchronize();
                std::cout << argv[1] << *x;
                return 5;
            }
            """,
        )

    def test_several_files_with_arguments_and_a_status(self):
        self.write_project()
        files = ["main.cpp", "scale.cu", "factor.cu", "seven.c"]
        done = self.driver("run", *files, "-Iinc", "-D", "FACTOR=6", "--", "--fast é ")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (5, "--fast é 42", ""))

    def test_a_makefile_written_for_nvcc(self):
        self.write_project()
        flags = (
            "-O3 -std=c++14 -m64 -arch=sm_70 -gencode arch=compute_80,code=sm_80 -lineinfo -Iinc "
            "-Xcompiler -Wall,-fPIC -Xptxas -v --use_fast_math -DFACTOR=2 -I/usr/local/cuda/include"
        )
        (self.folder / "Makefile").write_text(
            "app: main.o scale.o factor.o seven.o\n\t$(NVCC) $^ -o $@ -lcudart -lm\n"
            f"%.o: %.cu\n\t$(NVCC) {flags} -MMD -dc $<\n"
            f"%.o: %.cpp\n\t$(NVCC) {flags} -c $< -o $@\n"
        )
        done = call("make", f"NVCC='{DRIVER}' cc", cwd=self.folder)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(call(self.folder / "app", "x").stdout, "x14")
        self.assertRegex((self.folder / "scale.d").read_text(), r"(?s)^scale.o: .*inc/scale.h")

    def test_a_file_as_editors_save_it(self):
        text = "// naïve\n" + HELLO
        for saved in text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode("latin-1"):
            (self.folder / "my é.cu").write_bytes(saved)
            self.assert_clean(self.driver("run", "my é.cu"), "012")
        (self.folder / "wide.cu").write_bytes(text.encode("utf-16"))
        self.assertIn("UTF-16", self.driver("run", "wide.cu").stderr)

    def test_mistakes_on_the_command_line_are_named(self):
        self.write("a.cu", HELLO)
        self.write("part.cu", "__global__ void k() {}")
        self.write("a.txt", HELLO)
        for arguments, status, words in [
            (["run"], 2, "no file"),
            (["run", "b.cu"], 1, "cannot read b.cu"),
            (["run", "a.cu", "100"], 1, "go after --"),
            (["run", "a.txt"], 2, "-x cu"),
            (["run", "part.cu"], 1, "no main"),
            (["run", "a.cu", "--quick"], 2, "--quick is not an option"),
            (["run", "a.cu", "--seed", "-1"], 2, "whole number"),
            (["run", "a.cu", "--seed"], 2, "needs a value"),
            (["run", "a.cu", "--fast", "--profile"], 2, "--profile needs"),
            (["run", "a.cu", "--profile=a.cu"], 2, "overwrite"),
            (["cc", "a.cu", "-o", "a.cu"], 2, "overwrite"),
            (["cc", "a.cu", "-lcublas"], 1, "cuBLAS"),
        ]:
            with self.subTest(arguments):
                done = self.driver(*arguments)
                self.assertEqual(done.returncode, status)
                self.assertIn(words, done.stderr)

    def test_nothing_is_left_in_the_temporary_folder(self):
        (self.folder / "tmp").mkdir()
        for text in HELLO, "not CUDA":
            self.run_source(text, TMPDIR=str(self.folder / "tmp"))
            self.assertEqual(list((self.folder / "tmp").iterdir()), [])
        self.assertIn("TMPDIR", self.run_source(HELLO, TMPDIR="missing").stderr)

    def test_what_nvcc_would_refuse_is_a_finding(self):
        for text, advice in REFUSED.items():
            with self.subTest(text):
                done = self.run_source(text + "\nint main() {}")
                self.assertEqual(done.returncode, FINDINGS, done.stderr)
                self.assertIn(f"a.cu:{text.count(chr(10)) + 1}: nvcc would refuse", done.stderr)
                self.assertIn(advice, done.stderr)

    def test_what_nvcc_takes_is_not_refused(self):
        self.assert_clean(self.run_source(ACCEPTED), "")
        relaxed = next(text for text in REFUSED if "std::max" in text) + "\nint main() {}"
        self.assert_clean(self.run_source(relaxed, "--expt-relaxed-constexpr"), "")

    @unittest.skipUnless(shutil.which("nvcc"), "there is no nvcc")
    def test_nvcc_agrees_with_both_lists(self):
        for text in [*REFUSED, ACCEPTED]:
            with self.subTest(text):
                self.write("a.cu", text)
                done = call("nvcc", "-std=c++17", "-c", "a.cu", cwd=self.folder)
                self.assertEqual(done.returncode == 0, text == ACCEPTED, done.stderr)

    @unittest.skipUnless(shutil.which("nvcc"), "there is no nvcc")
    def test_nvcc_judges_where_there_is_no_clang(self):
        path = (
            self.only_tools("gcc", "sh")
            + os.pathsep
            + os.path.dirname(os.path.realpath(shutil.which("nvcc")))
        )
        done = self.run_source(HOST_CALL, PATH=path)
        self.assertEqual(done.returncode, FINDINGS, done.stderr)
        self.assertIn("a.cu:2: nvcc would refuse", done.stderr)

    def test_a_host_compiler_is_enough(self):
        self.write("b.cu", "__device__ int unused;")
        done = self.run_source(HELLO, "b.cu", PATH=self.only_tools())
        self.assertEqual((done.returncode, done.stdout), (0, "012"))
        self.assertEqual(done.stderr.count("not checked"), 1, done.stderr)

    def test_what_is_outside_gets_one_sentence(self):
        for text, name in OUTSIDE.items():
            with self.subTest(text):
                done = self.run_source(f"// first\n{text}\nint main() {{}}")
                self.assertEqual(done.returncode, 1)
                line = text.count("\n") + 2
                self.assertRegex(done.stderr, rf"\Aa.cu:{line}: [^\n]*support {name}[^\n]*\n\Z")

    def test_a_compile_error_names_the_users_line(self):
        done = self.run_source(HELLO.replace("1, 3>>>", "1,\n\n 3>>>") + "\nint x = oops;")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"a.cu:7:\d+: error: .*oops")

    @unittest.skipUnless(shutil.which("gdb"), "there is no gdb")
    def test_gdb_stops_in_the_failing_thread(self):
        self.write(
            "a.cu",
            """
            __global__ void k(int *out, int n) {
                int i = 100 * blockIdx.x + threadIdx.x;
                out[i] = n;
            }
            int main() { int *out; cudaMalloc(&out, 4 * 105); k<<<2, 8>>>(out, 77); }
            """,
        )
        done = subprocess.run(
            [DRIVER, "run", "a.cu", "--debug"],
            cwd=self.folder,
            input="print threadIdx\nprint blockIdx.x\nprint i\nprint n\nprint blockDim.x\n",
            capture_output=True,
            text=True,
        )
        for shown in "out[i] = n;", "$1 = {x = 5, y = 0, z = 0}", "$2 = 1", "$3 = 105", "$4 = 77":
            self.assertIn(shown, done.stdout, done.stderr)
        self.assertIn("$5 = 8", done.stdout, done.stderr)

    def test_a_long_run_shows_progress_only_on_a_terminal(self):
        self.write(
            "a.cu",
            """
            __global__ void wait() { for (long long t = clock64(); clock64() - t < 100000000;) {} }
            int main() { wait<<<26, 1>>>(); cudaDeviceSynchronize(); }
            """,
        )
        self.driver("cc", "a.cu")
        self.assert_clean(call(self.folder / "a.out"), "")
        terminal, other_end = pty.openpty()
        subprocess.run([self.folder / "a.out"], stderr=other_end, check=True)
        shown = os.read(terminal, 1 << 16).decode()
        os.close(terminal)
        os.close(other_end)
        self.assertEqual(shown.count("--fast"), 1)
        self.assertRegex(shown, r"wait: block \d+ of 26")


if __name__ == "__main__":
    unittest.main()
