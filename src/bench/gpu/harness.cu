#include "harness.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

uint8_t *source, *destination;
char gpu_name[256];
double copy_rate;

void require(bool holds, const char *what) {
    if (!holds) {
        fflush(stdout);
        fprintf(stderr, "GPU benchmark: %s\n", what);
        exit(1);
    }
}

void require(cudaError_t error) {
    require(error == cudaSuccess, cudaGetErrorString(error));
}

void require(bl_status status) {
    require(status == BL_OK, bl_status_text(status));
}

// SplitMix64's finaliser.
static __device__ uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

// Random bits, or for a float type a value from -4 to 4.
template <typename T> static __global__ void fill_kernel(T *dst) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const uint64_t bits = scramble(i + 1);
    dst[i] = (T)0.5 == 0 ? (T)bits : (T)((double)(int64_t)bits * 0x1p-61);
}

template <typename T> static void fill(void) {
    fill_kernel<<<ELEMENTS * sizeof(double) / sizeof(T) / 256, 256>>>((T *)source);
    require(cudaDeviceSynchronize());
}

void fill_with_bytes(void) {
    fill<uint64_t>();
}

void fill_with_floats(void) {
    fill<float>();
}

void fill_with_doubles(void) {
    fill<double>();
}

std::vector<uint8_t> download(const void *device, size_t size) {
    std::vector<uint8_t> bytes(size);
    require(cudaMemcpy(bytes.data(), device, size, cudaMemcpyDeviceToHost));
    return bytes;
}

double median_of(const std::function<double()> &sample, int samples) {
    std::vector<double> taken((size_t)samples);
    std::generate(taken.begin(), taken.end(), sample);
    std::sort(taken.begin(), taken.end());
    return taken[taken.size() / 2];
}

double seconds_for(const std::function<void()> &run, cudaStream_t stream, int samples) {
    enum { RUNS = 3 };
    cudaEvent_t start, stop;
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&stop));
    const auto sample = [&] {
        run(); // Keeps the GPU busy while the timed runs are queued.
        require(cudaEventRecord(start, stream));
        for (int i = 0; i < RUNS; i++)
            run();
        require(cudaEventRecord(stop, stream));
        require(cudaEventSynchronize(stop));
        float milliseconds;
        require(cudaEventElapsedTime(&milliseconds, start, stop));
        return milliseconds * 1e-3 / RUNS;
    };
    const double median = median_of(sample, samples);
    require(cudaEventDestroy(start));
    require(cudaEventDestroy(stop));
    return median;
}

// The share of two outputs' bytes that differ, or of their floats, where all NaNs are the same.
static double difference(const std::vector<uint8_t> &a, const std::vector<uint8_t> &b,
                         bool floats) {
    const size_t size = floats ? sizeof(float) : 1;
    size_t different = 0;
    for (size_t at = 0; at < a.size(); at += size) {
        float x = 0, y = 0;
        memcpy(&x, &a[at], size);
        memcpy(&y, &b[at], size);
        different += bl_f32_bits(x) != bl_f32_bits(y) && !(std::isnan(x) && std::isnan(y));
    }
    return (double)(different * size) / (double)a.size();
}

double measure(const stream_job &job, const operation &on_gpu) {
    uint8_t *const dst = destination + job.dst_offset;
    const uint8_t *const src = source + job.src_offset;
    // A job whose elements are large takes fewer of them.
    const size_t groups =
        std::min(ELEMENTS / 32, ELEMENTS * sizeof(double) / std::max(job.in_bytes, job.out_bytes));
    const auto run = [&] { require(on_gpu(dst, src, groups * 32)); };
    require(cudaMemset(dst, 0xA5, groups * job.out_bytes));
    run();

    // The start, the middle and the end are checked. The suites do the rest.
    const size_t window = 4096;
    for (const size_t first : {(size_t)0, groups / 2 - window / 2, groups - window}) {
        const std::vector<uint8_t> input =
            download(src + first * job.in_bytes, window * job.in_bytes);
        std::vector<uint8_t> expected(window * job.out_bytes);
        require(job.on_cpu(expected.data(), input.data(), window * 32));
        const bool floats = job.out_bytes == 32 * sizeof(float) && job.in_bytes < job.out_bytes;
        const std::vector<uint8_t> actual = download(dst + first * job.out_bytes, expected.size());
        require(difference(actual, expected, floats) <= job.may_differ,
                "the next result differs from the CPU's");
    }
    const double seconds = seconds_for(run, nullptr, job.samples);
    return (double)(groups * (job.in_bytes + job.other_bytes + job.out_bytes)) / seconds * 1e-9;
}

double memcpy_rate(size_t dst_offset, size_t src_offset) {
    const size_t size = ELEMENTS * sizeof(float);
    const double seconds = seconds_for([&] {
        require(cudaMemcpyAsync(destination + dst_offset, source + src_offset, size,
                                cudaMemcpyDeviceToDevice));
    });
    return 2.0 * (double)size / seconds * 1e-9;
}

bool open_gpu(void) {
    if (bl_cuda_available() != BL_OK) {
        puts("No GPU: its benchmarks are skipped.");
        return false;
    }
    cudaDeviceProp properties;
    require(cudaGetDeviceProperties(&properties, 0));
    snprintf(gpu_name, sizeof gpu_name, "%s", properties.name);
    const size_t size = ELEMENTS * sizeof(double) + 256;
    if (cudaMalloc(&source, size) != cudaSuccess || cudaMalloc(&destination, size) != cudaSuccess) {
        puts("The GPU benchmarks need 4 GiB of free device memory: they are skipped.");
        return false;
    }
    fill_with_bytes();
    copy_rate = memcpy_rate();
    return true;
}
