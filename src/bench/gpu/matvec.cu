// The matrix-vector product, the vector's encoding included.
#include "ggml.h"
#include "products.h"
#include "results.h"
#include "shapes.h"

#include <steps/steps.h>

#include <cstdio>

static product_job matvec_job(bl_format format, size_t rows, size_t cols) {
    return {format, rows, cols, 1, true};
}

static void report(const char *group, const product_job &job, const std::string &suffix = "") {
    char name[BENCH_TEXT_SIZE];
    snprintf(name, sizeof name, "%s matvec, %zu x %zu%s", bl_describe(job.format)->name, job.rows,
             job.cols, suffix.c_str());
    bench_operation(gpu_name, group, name, "us");
    const product ours = [&](float *y, const void *matrix, const void *x, bl_stream stream) {
        return bl_cuda_matvec(y, matrix, job.format, x, job.rows, job.cols, stream);
    };
    bench_row("bitlane", microseconds_for(job, ours), 0);
    report_limit(job);
    if (has_ggml(job.format))
        bench_row("ggml", ggml_microseconds(job), 1);
}

static void report_step(const char *name, const product_job &job,
                        decltype(matvec_1_row_per_thread) *step) {
    const product bound = [&](float *y, const void *matrix, const void *x, bl_stream stream) {
        return step(y, matrix, x, job.rows, job.cols, stream);
    };
    bench_row(name, microseconds_for(job, bound), 0);
}

void bench_matvec(void) {
    fill_with_floats();
    const product_job square = matvec_job(BL_Q4_0, 4096, 4096);
    report("07-matvec", square);
    report_h100_target(6.0);
    report_step("1: a row a thread", square, matvec_1_row_per_thread);
    report_step("2: a row a warp", square, matvec_2_row_per_warp);
    report_step("3: through a stage", square, matvec_3_staged);
    report("07-matvec", matvec_job(BL_Q4_0, 14336, 4096));
    report_h100_target(14.5);
    report("07-matvec", matvec_job(BL_Q4_0, 28672, 8192));
    report_h100_target(47.0);
    for (const bl_format format : block_formats())
        if (format != BL_Q4_0)
            report(format == BL_Q8_0 ? "07-matvec" : "08-narrow", matvec_job(format, 14336, 4096));
}

static void report_shapes(bl_format format, const std::vector<shape> &shapes) {
    for (const shape &each : shapes) {
        const product_job job = matvec_job(format, each.rows, each.cols);
        if (bl_encoded_size(job.cols, format) == 0)
            continue; // A row is no whole number of this format's blocks.
        report("shapes", job, " (" + each.origin + ")");
        if (job.rows >= LEAST_ROWS && job.cols >= LEAST_COLS && job.cols <= MOST_COLS)
            report_h100_target(2.5 + (double)matrix_bytes(job) / 2850e3); // 2850 GB/s
    }
}

void bench_shapes(unsigned seed) {
    fill_with_floats();
    for (const bl_format format : block_formats()) {
        report_shapes(format, layer_shapes());
        report_shapes(format, random_shapes(format, seed));
    }
}
