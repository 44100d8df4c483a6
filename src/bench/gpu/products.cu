#include "ggml.h"
#include "products.h"
#include "results.h"

#include <algorithm>
#include <cmath>
#include <cstring>

// The matrices start at `destination`. The rest lie past the largest of them.
enum { ENCODED_VECTORS, DECODED_VECTORS, DECODED_ROWS, RESULTS, WRONG_COUNT };
static const size_t PLACE_BYTES = (size_t)64 << 20;

template <typename T> static T *place(size_t which) {
    return (T *)(destination + MOST_WEIGHTS * 3 / 2 + which * PLACE_BYTES);
}

std::vector<bl_format> block_formats(void) {
    std::vector<bl_format> formats;
    for (int i = 0; const bl_format_info *info = bl_describe((bl_format)i); i++)
        if (info->kind == BL_KIND_BLOCK)
            formats.push_back((bl_format)i);
    return formats;
}

size_t matrix_bytes(const product_job &job) {
    return bl_encoded_size(job.rows * job.cols, job.format);
}

// A gigabyte of them. Small ones would make too long a graph, so they only overflow the cache.
static size_t distinct_matrices(size_t bytes_each) {
    int cache_bytes;
    require(cudaDeviceGetAttribute(&cache_bytes, cudaDevAttrL2CacheSize, 0));
    return std::max(std::min(1000000000 / bytes_each, (size_t)256),
                    3 * (size_t)cache_bytes / bytes_each + 1);
}

// Encodes the matrices, and returns the operands of each product in the graph.
static std::vector<operands> prepare(const product_job &job) {
    // Each matrix has room for a multiple of 256 blocks, so it is aligned as cudaMalloc's would be.
    const size_t unit = 256 * (size_t)bl_describe(job.format)->block_elements;
    const size_t room = (job.rows * job.cols + unit - 1) / unit * unit;
    const size_t matrices = distinct_matrices(matrix_bytes(job));
    const float *const floats = (const float *)source;
    for (size_t at = 0; at < matrices * room; at += ELEMENTS)
        require(bl_cuda_encode(destination + bl_encoded_size(at, job.format),
                               floats + at / ELEMENTS * BL_BLOCK,
                               std::min(ELEMENTS, matrices * room - at), job.format, nullptr));
    require(cudaDeviceSynchronize());

    // The largest matrices come round again, so that the graph's launch is a small share of it.
    std::vector<operands> graph(std::max(matrices, (size_t)4));
    for (size_t i = 0; i < graph.size(); i++)
        graph[i] = {destination + i % matrices * bl_encoded_size(room, job.format),
                    floats + (job.times_encoding ? i * job.batch * job.cols : 0)};
    return graph;
}

static bl_format vector_format(const product_job &job) {
    return job.format == BL_F16 ? BL_F16 : BL_Q8_0;
}

static void encode_vectors(const product_job &job, const float *vectors, bl_stream stream) {
    require(bl_cuda_encode(place<void>(ENCODED_VECTORS), vectors, job.batch * job.cols,
                           vector_format(job), stream));
}

// A warp for each row and vector. A result may be off by `error` times the size of its terms.
static __global__ void count_wrong(unsigned *wrong, const float *y, const float *rows,
                                   const float *vectors, product_job job, double error) {
    const size_t row = blockIdx.x / job.batch, vector = blockIdx.x % job.batch;
    double sum = 0, size = 0;
    for (size_t i = threadIdx.x; i < job.cols; i += BL_WARP_SIZE) {
        const double term = (double)rows[row * job.cols + i] * vectors[vector * job.cols + i];
        sum += term;
        size += fabs(term);
    }
    for (int delta = BL_WARP_SIZE / 2; delta > 0; delta /= 2) {
        sum += __shfl_xor_sync(BL_ALL_LANES, sum, delta);
        size += __shfl_xor_sync(BL_ALL_LANES, size, delta);
    }
    if (threadIdx.x == 0 && !(fabs(y[vector * job.rows + row] - sum) <= error * size))
        atomicAdd(wrong, 1);
}

// Checks every element of y. The matrix is decoded some rows at a time.
static void check(const product_job &job, const operands &given, const float *y, double error) {
    float *const rows = place<float>(DECODED_ROWS), *const vectors = place<float>(DECODED_VECTORS);
    unsigned *const wrong = place<unsigned>(WRONG_COUNT);
    require(cudaDeviceSynchronize());
    require(cudaMemset(wrong, 0, sizeof *wrong));
    encode_vectors(job, given.vectors, nullptr);
    require(bl_cuda_decode(vectors, place<void>(ENCODED_VECTORS), job.batch * job.cols,
                           vector_format(job), nullptr));
    const size_t most_rows = PLACE_BYTES / sizeof(float) / job.cols;
    for (size_t first = 0; first < job.rows; first += most_rows) {
        const size_t count = std::min(most_rows, job.rows - first);
        require(bl_cuda_decode(rows, given.matrix + bl_encoded_size(first * job.cols, job.format),
                               count * job.cols, job.format, nullptr));
        count_wrong<<<(unsigned)(count * job.batch), BL_WARP_SIZE>>>(wrong, y + first, rows,
                                                                     vectors, job, error);
        require(cudaGetLastError());
    }
    unsigned found;
    require(cudaMemcpy(&found, wrong, sizeof found, cudaMemcpyDeviceToHost));
    const std::string complaint = "the next product, of " + std::to_string(job.rows) + " x " +
                                  std::to_string(job.cols) + " in " +
                                  bl_describe(job.format)->name + ", has " + std::to_string(found) +
                                  " wrong results";
    require(found == 0, complaint.c_str());
}

double microseconds_for(const product_job &job, const product &multiply) {
    const std::vector<operands> products = prepare(job);
    const void *const x = place<void>(ENCODED_VECTORS);
    float *const y = place<float>(RESULTS);
    cudaStream_t stream;
    require(cudaStreamCreate(&stream));
    // A peer's first call may set things up in ways that a graph cannot capture.
    encode_vectors(job, products[0].vectors, stream);
    require(multiply(y, products[0].matrix, x, stream));
    require(cudaMemsetAsync(y, 0xFF, job.batch * job.rows * sizeof *y, stream));

    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (const operands &each : products) {
        if (job.times_encoding)
            encode_vectors(job, each.vectors, stream);
        require(multiply(y, each.matrix, x, stream));
    }
    require(cudaStreamEndCapture(stream, &graph));
    require(cudaGraphInstantiateWithFlags(&runnable, graph, 0));

    const auto run = [&] { require(cudaGraphLaunch(runnable, stream)); };
    run();
    check(job, products.back(), y,
          (double)(job.cols / BL_BLOCK + 4) * 0x1p-24); // bl_matvec's bound
    const double seconds = seconds_for(run, stream, PRODUCT_SAMPLES);
    require(cudaGraphExecDestroy(runnable));
    require(cudaGraphDestroy(graph));
    require(cudaStreamDestroy(stream));
    return seconds / (double)products.size() * 1e6;
}

double ggml_microseconds(const product_job &job) {
    const std::vector<operands> products = prepare(job);
    const ggml_products graph(job, products);
    // ggml takes Q4_0's bias off with the sum of the vector before rounding, so it is held only to
    // a tenth of a typical result.
    check(job, products.back(), graph.last_result(), 0.125 / sqrt((double)job.cols));
    return graph.seconds() / (double)products.size() * 1e6;
}

void report_limit(const product_job &job) {
    bench_row("the matrix's bytes at cudaMemcpy's rate",
              (double)matrix_bytes(job) / copy_rate * 1e-3, 0);
}

void report_h100_target(double microseconds) {
    if (strstr(gpu_name, "H100"))
        bench_row("target", microseconds, 1);
}
