// What the GPU benchmarks share: their data, and how a result is checked and then timed.
#ifndef BITLANE_BENCH_GPU_HARNESS_H
#define BITLANE_BENCH_GPU_HARNESS_H

#include <bitlane/bitlane.h>
#include <bitlane/cuda.h>

#include <cuda_runtime.h>

#include <functional>
#include <string>
#include <vector>

const size_t ELEMENTS = (size_t)1 << 28;

// Device memory, each with room for ELEMENTS doubles and a little more.
extern uint8_t *source, *destination;
extern char gpu_name[256];
extern double copy_rate; // The GB/s of an aligned cudaMemcpy, in this run.

// Sets all of those, or says why the benchmarks are skipped.
bool open_gpu(void);

// Exit with a message unless all is well.
void require(cudaError_t error);
void require(bl_status status);
void require(bool holds, const char *what);

// Fill `source` with seeded values.
void fill_with_bytes(void);
void fill_with_floats(void);
void fill_with_doubles(void);

std::vector<uint8_t> download(const void *device, size_t size);

const int SAMPLES = 21;

double median_of(const std::function<double()> &sample, int samples = SAMPLES);

// The median time that the work queued by `run` takes.
double seconds_for(const std::function<void()> &run, cudaStream_t stream = nullptr,
                   int samples = SAMPLES);

// An operation on n elements, with the CPU's or the GPU's pointers.
typedef std::function<bl_status(void *dst, const void *src, size_t n)> operation;

// A conversion of ELEMENTS elements from `source` to `destination`.
typedef struct stream_job {
    size_t in_bytes, out_bytes; // For each 32 elements.
    operation on_cpu;           // Gives the right answer.
    size_t dst_offset, src_offset;
    double may_differ;  // The share of a peer's bytes that its own rounding may change.
    size_t other_bytes; // For each 32 elements, what it reads from elsewhere.
    int samples = SAMPLES;
} stream_job;

typedef struct conversion {
    stream_job job;
    operation on_gpu;
} conversion;

conversion packing(bl_field field);
conversion unpacking(bl_field field);
conversion encoding(bl_format format); // An integer format's gain is PEER_GAIN.
conversion decoding(bl_format format);
conversion encoding_nonsaturating(bl_format format);
conversion quantizing(bl_format format); // By QuantizeLinear.
conversion encoding_doubles(bl_format format);
conversion decoding_doubles(bl_format format);
conversion copying_structs(size_t size);

std::vector<bl_format> formats_to_measure(void);

// Checks `on_gpu` against the CPU, then returns the GB/s that it reads and writes.
double measure(const stream_job &job, const operation &on_gpu);

// The GB/s of cudaMemcpy from device to device, between these offsets.
double memcpy_rate(size_t dst_offset = 0, size_t src_offset = 0);

// CUB's versions, each null if the toolkit has none. Sources are scaled by PEER_GAIN, or its
// inverse.
const float PEER_GAIN = 32.0f;
operation cub_encoder(bl_format format);
operation cub_int8_decoder(void);
void cub_sum(double *result, const double *src, size_t n);

void bench_streams(void);
void bench_scaled(void);
void bench_misaligned(void);
void bench_registers(void);
void bench_matvec(void);
void bench_shapes(unsigned seed);
void bench_matmul(void);

#endif
