"""How a program's findings, errors and notes behave, beyond the single bugs in cases/."""

import re
import unittest

from support import FINDINGS, HERE, InFolder


class Findings(InFolder):
    @unittest.skipUnless((HERE.parent / "lab").exists(), "a handout has another README")
    def test_the_readmes_example_prints_what_the_readme_shows(self):
        readme = (HERE.parents[1] / "README.md").read_text()
        source, shown = re.search(
            r"(?s)```cpp\n(__global__.*?)```.*?```text\n(.*?)```", readme
        ).groups()
        self.write("sum.cu", source)
        done = self.driver("run", "sum.cu")
        self.assertEqual((done.returncode, done.stderr), (FINDINGS, shown))

    def test_a_race_is_named_once_and_still_loses_updates(self):
        done = self.run_source("""
            __global__ void count(int *n) { ++*n; }
            int main() {
                int *n;
                cudaMallocManaged(&n, sizeof *n);
                for (int i = 0; i < 3; i++)
                    count<<<4, 64>>>(n);
                printf("%d ", cudaDeviceSynchronize());
                printf("%d", *n);
            }
        """)
        self.assertEqual((done.returncode, done.stdout), (FINDINGS, "0 24"))
        self.assertEqual(done.stderr.count("a race on n"), 1)
        self.assertIn("atomicAdd", done.stderr)

    def test_only_a_load_in_the_condition_guards_a_store(self):
        text = """
            __global__ void k(int *p) {
                __shared__ int flag;
                flag = 0;
                __syncthreads();
                %s
            }
            int main() { int *p; cudaMalloc(&p, 512); k<<<1, 128>>>(p); }
        """
        racy = "int v = flag; if (threadIdx.x == 0) flag = v + 1; p[threadIdx.x] = v;"
        for seed in "012":
            done = self.run_source(text % racy, "--seed", seed)
            self.assertIn("a race on flag", done.stderr)
        self.assert_clean(self.run_source(text % "int v = 1; if (!flag) flag = v;"), "")

    def test_a_pointer_that_runs_into_the_next_shared_array_is_caught(self):
        done = self.run_source("""
            __global__ void k() {
                __shared__ int a[32], b[32], c[32];
                int *p = b;
                p[threadIdx.x] = a[0] = c[0] = 1;
            }
            int main() { k<<<1, 33>>>(); }
        """)
        self.assertIn("at byte 128 of b (128 bytes)", done.stderr)

    def test_a_shared_struct_may_have_a_constructor(self):
        text = """
            struct V { int x; __device__ V() {} };
            __global__ void k() { __shared__ V v[2]; v[1].x = 4; printf("%d", v[1].x); }
            int main() { k<<<2, 1>>>(); cudaDeviceSynchronize(); }
        """
        self.assert_clean(self.run_source(text), "44")

    def test_errors_are_those_of_an_h100(self):
        done = self.run_source("""
            __global__ void store(int *p) { *p = 1; }
            #define SHOW(call) printf("%d ", call)
            int main() {
                char *d, h[8];
                cudaMalloc(&d, 8);
                SHOW(cudaMemcpy(d, h, 8, (cudaMemcpyKind)7));
                SHOW(cudaGetLastError());
                store<<<0, 1>>>((int *)d);
                SHOW(cudaDeviceSynchronize());
                SHOW(cudaGetLastError());
                SHOW(cudaGetLastError());
                store<<<1, 1>>>((int *)(d + 1));
                SHOW(cudaDeviceSynchronize());
                SHOW(cudaMemcpy(h, d, 8, cudaMemcpyDeviceToHost));
                SHOW(cudaMalloc(&d, 8));
                SHOW(cudaGetLastError());
            }
        """)
        self.assertEqual((done.returncode, done.stdout), (FINDINGS, "21 21 0 1 0 716 716 716 716 "))

    def test_arithmetic_is_that_of_an_h100(self):
        done = self.run_source("""
            __global__ void k(float *x, int zero) {
                __shared__ float s;
                s = *x = 0;
                atomicAdd(x, 1e-40f);
                atomicAdd(&s, 1e-40f);
                printf("%g %x %g ", *x, __float_as_uint(s), min(0.0f, -0.0f));
                printf("%d %d ", __syncthreads_or(1ull << 40), __syncthreads_count(0.5f));
                printf("%d %d %lld", 7 / zero, 7 % zero, 7LL / zero);
            }
            int main() { float *x; cudaMalloc(&x, 4); k<<<1, 1>>>(x, 0); cudaDeviceSynchronize(); }
        """)
        self.assertEqual(done.stdout, "0 116c2 -0 0 0 -1 7 -1")

    def test_an_assert_speaks_for_each_lane_and_is_no_finding(self):
        done = self.run_source("""
            __global__ void k() { assert(threadIdx.x < 30); }
            int main() { k<<<1, 32>>>(); printf("%d", cudaDeviceSynchronize()); }
        """)
        line = "a.cu:1: void k(): block: [0,0,0], thread: [%d,0,0] "
        line += "Assertion `threadIdx.x < 30` failed.\n"
        self.assertEqual(
            (done.returncode, done.stdout, done.stderr), (0, "710", line % 30 + line % 31)
        )

    def test_the_host_must_wait_for_results_and_for_prints(self):
        done = self.run_source("""
            __global__ void k(int *x) { *x = 1; printf("device "); }
            int main() {
                int *x;
                cudaMallocManaged(&x, 4);
                k<<<1, 1>>>(x);
                printf("host %d ", *x);
            }
        """)
        self.assertEqual((done.returncode, done.stdout), (FINDINGS, "host 1 device "))
        self.assertIn("a.cu:6: a race between the host and the device", done.stderr)
        self.assertIn("never waited", done.stderr)

    def test_event_times_are_disowned_once(self):
        done = self.run_source("""
            int main() {
                cudaEvent_t e;
                float ms;
                cudaEventCreate(&e);
                cudaEventRecord(e);
                return cudaEventElapsedTime(&ms, e, e) + cudaEventElapsedTime(&ms, e, e);
            }
        """)
        self.assertEqual((done.returncode, done.stderr.count("the simulator's")), (0, 1))

    def test_a_crash_in_host_code_names_its_line(self):
        done = self.run_source("int main() {\n    return *(volatile int *)8;\n}")
        self.assertLess(done.returncode, 0)
        self.assertIn("a.cu:2: host code crashed", done.stderr)

    def test_fast_keeps_atomics_and_shared_memory_whole_across_cores(self):
        text = """
            __global__ void sum(unsigned long long *total) {
                extern __shared__ int s[];
                s[threadIdx.x] = blockIdx.x;
                __syncthreads();
                atomicAdd(total, s[255 - threadIdx.x]);
            }
            int main() {
                unsigned long long *total;
                cudaMallocManaged(&total, 8);
                sum<<<4000, 256, 1024>>>(total);
                cudaDeviceSynchronize();
                printf("%llu", *total);
            }
        """
        self.assert_clean(self.run_source(text, "--fast"), str(256 * sum(range(4000))))

    def test_a_tensor_cores_instruction_needs_its_whole_warp_checked_or_fast(self):
        text = """
            #include <bitlane/mma.h>
            __global__ void k(int *out, int lanes) {
                const uint32_t ones[4] = {0x01010101, 0x01010101, 0x01010101, 0x01010101};
                int d[4] = {10, 10, 10, 10};
                if (threadIdx.x >= lanes) return;
                bl_mma_i8(d, ones, ones, d);
                out[threadIdx.x] = d[3];
            }
            int main() {
                int *out;
                cudaMallocManaged(&out, 128);
                k<<<1, 32>>>(out, 32);
                cudaDeviceSynchronize();
                printf("%d ", out[31]);
                k<<<1, 32>>>(out, 30);
                printf("%d", cudaDeviceSynchronize() != cudaSuccess);
            }
        """
        for options in [], ["--fast"]:
            done = self.run_source(text, *options)
            self.assertEqual((done.returncode, done.stdout), (FINDINGS, "42 1"), done.stderr)
            self.assertIn("a.cu:6: block 0, warp 0, lanes 0-29: mma.sync.m16n8k32", done.stderr)

    def test_bl_launch_still_stops_and_explains(self):
        done = self.run_source("""
            #include <bitlane/kernel.h>
            __global__ void k(int *p) { p[threadIdx.x] = bl_shuffle_xor(~0U, 1, 1, 32); }
            int main() {
                int *p = (int *)bl_sim_malloc(64);
                printf("%d ", BL_LAUNCH(k, 1, 32, nullptr, p) == BL_ERROR_LAUNCH);
                printf("%d", bl_sim_last_fault() == BL_SIM_OUT_OF_BOUNDS);
            }
        """)
        self.assertEqual((done.returncode, done.stdout), (FINDINGS, "1 1"))
        self.assertIn("a.cu:2: block 0, warp 0, lane 16", done.stderr)


if __name__ == "__main__":
    unittest.main()
