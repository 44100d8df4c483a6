// The product with a batch of vectors, which are already encoded.
#include "cublas.h"
#include "ggml.h"
#include "products.h"
#include "results.h"

#include <steps/steps.h>

#include <cstdio>

// The H100's targets in Q4_0, in microseconds. Those for 32 and 64 vectors are Marlin's times.
static const struct {
    size_t rows, cols;
    double up_to_16, for_32, for_64;
} targets[] = {
    {4096, 4096, 7.5, 17.7, 23.6},
    {14336, 4096, 15.0, 20.2, 28.2},
    {28672, 8192, 50.0, 58.3, 82.9},
};

static double looped_microseconds(const product_job &job) {
    const size_t vector_bytes = bl_encoded_size(job.cols, BL_Q8_0);
    return microseconds_for(job,
                            [&](float *y, const void *matrix, const void *x, bl_stream stream) {
                                for (size_t i = 0; i < job.batch; i++)
                                    require(bl_cuda_matvec(y + i * job.rows, matrix, job.format,
                                                           (const uint8_t *)x + i * vector_bytes,
                                                           job.rows, job.cols, stream));
                                return BL_OK;
                            });
}

static void report(bl_format format, size_t rows, size_t cols, size_t batch) {
    const product_job job = {format, rows, cols, batch, false};
    char name[BENCH_TEXT_SIZE];
    snprintf(name, sizeof name, "%s matmul, %zu x %zu, batch %zu", bl_describe(format)->name, rows,
             cols, batch);
    bench_operation(gpu_name, "10-mma", name, "us");
    const product ours = [&](float *y, const void *matrix, const void *x, bl_stream stream) {
        return bl_cuda_matmul(y, matrix, format, x, rows, cols, batch, stream);
    };
    bench_row("bitlane", microseconds_for(job, ours), 0);
    report_limit(job);
    if (has_cublas())
        bench_row("cuBLAS f16", cublas_microseconds(job), 0);
    if (has_ggml(format))
        bench_row("ggml", ggml_microseconds(job), 0);
    if (batch == 16)
        bench_row("bl_cuda_matvec loop", looped_microseconds(job), 0);
}

static void report_step(const char *name, const product_job &job,
                        decltype(matmul_1_tile_per_warp) *step) {
    const product bound = [&](float *y, const void *matrix, const void *x, bl_stream stream) {
        return step(y, matrix, x, job.rows, job.cols, job.batch, stream);
    };
    bench_row(name, microseconds_for(job, bound), 0);
}

static void report_steps(const product_job &job) {
    report_step("1: a tile a warp", job, matmul_1_tile_per_warp);
    report_step("2: through a stage", job, matmul_2_staged);
    report_step("3: four tiles a warp", job, matmul_3_four_tiles);
}

void bench_matmul(void) {
    fill_with_floats();
    for (const auto &each : targets)
        for (size_t batch = 2; batch <= 64; batch *= 2) {
            report(BL_Q4_0, each.rows, each.cols, batch);
            report_h100_target(batch <= 16   ? each.up_to_16
                               : batch == 32 ? each.for_32
                                             : each.for_64);
            if (each.rows == 14336 && batch == 16)
                report_steps({BL_Q4_0, each.rows, each.cols, batch, false});
        }
    for (const bl_format format : block_formats())
        if (format != BL_Q4_0)
            report(format, 14336, 4096, 16);
    report(BL_Q4_0, 5760, 2880, 16);  // Its rows do not start at multiples of 16 bytes.
    report(BL_Q4_0, 10007, 4128, 16); // Its rows and their blocks are both odd in number.
}
