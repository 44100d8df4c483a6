// Scaled copies, in GB/s of reals, codes and scales.
#include "scaled.h"

#include "results.h"

#include <algorithm>
#include <cmath>
#include <set>

static const char *const type_names[] = {"f32", "f16", "bf16"};

static size_t real_size(scaled_job job) {
    return job.type == BL_REAL_F32 ? sizeof(float) : sizeof(uint16_t);
}

static size_t elements_in(scaled_job job) {
    return ELEMENTS / job.group * job.group;
}

static float *scales_after(void *codes, size_t n, scaled_job job) {
    return (float *)((uint8_t *)codes + bl_encoded_size(n, job.format));
}

static std::string grouping(scaled_job job) {
    return job.group == ELEMENTS ? " in one group" : " in groups of " + std::to_string(job.group);
}

std::string encoding_name(scaled_job job) {
    return type_names[job.type] + std::string(" to ") + bl_describe(job.format)->name +
           grouping(job);
}

void fill_with_reals(bl_real type) {
    fill_with_floats();
    if (type == BL_REAL_F32)
        return;
    require(bl_cuda_encode(destination, (const float *)source, ELEMENTS,
                           type == BL_REAL_F16 ? BL_F16 : BL_BF16, 0));
    require(cudaMemcpy(source, destination, ELEMENTS * sizeof(uint16_t), cudaMemcpyDeviceToDevice));
}

operation scaled_encoder(scaled_job job) {
    return [=](void *d, const void *s, size_t n) {
        return bl_cuda_encode_scaled(d, scales_after(d, n, job), s, job.type, n, job.group,
                                     job.format, 0);
    };
}

// Some neighbouring groups, as the GPU has them.
typedef struct sample {
    size_t n;
    std::vector<uint8_t> reals, codes, scales;
} sample;

// Samples from the start, the middle and the end. The suites check the rest.
static std::vector<sample> samples_of(scaled_job job, const uint8_t *reals) {
    const size_t groups = ELEMENTS / job.group, window = bl_word_count(1 << 17, job.group);
    const size_t n = window * job.group;
    const float *const scales = scales_after(destination, elements_in(job), job);
    std::vector<sample> samples;
    for (const size_t g : std::set<size_t>{0, (groups - window) / 2, groups - window})
        samples.push_back({n, download(reals + g * job.group * real_size(job), n * real_size(job)),
                           download(destination + bl_encoded_size(g * job.group, job.format),
                                    bl_encoded_size(n, job.format)),
                           download(scales + g, window * sizeof(float))});
    return samples;
}

static double rate_of(scaled_job job, const std::function<void()> &run) {
    const size_t n = elements_in(job);
    const size_t bytes =
        n * real_size(job) + bl_encoded_size(n, job.format) + n / job.group * sizeof(float);
    return (double)bytes / seconds_for(run) * 1e-9;
}

double measure_encoding(scaled_job job, const operation &on_gpu, double may_differ) {
    const auto run = [&] { require(on_gpu(destination, source, elements_in(job))); };
    require(cudaMemset(destination, 0xA5, ELEMENTS * sizeof(float)));
    run();
    for (const sample &actual : samples_of(job, source)) {
        std::vector<uint8_t> codes(actual.codes.size());
        std::vector<float> scales(actual.n / job.group);
        require(bl_encode_scaled(codes.data(), scales.data(), actual.reals.data(), job.type,
                                 actual.n, job.group, job.format));
        size_t different = 0;
        for (size_t at = 0; at < codes.size(); at++)
            different += codes[at] != actual.codes[at];
        require((double)different <= may_differ * (double)codes.size(),
                "the next codes differ from the CPU's");
        for (size_t g = 0; g < scales.size(); g++) {
            const float error = fabsf(((const float *)actual.scales.data())[g] - scales[g]);
            require(error <= (may_differ > 0 ? scales[g] * 1e-6f : 0),
                    "the next scales differ from the CPU's");
        }
    }
    return rate_of(job, run);
}

// Decodes what measure_encoding() left.
static double measure_decoding(scaled_job job) {
    const size_t n = elements_in(job);
    uint8_t *const reals = destination + ELEMENTS * sizeof(float);
    const auto run = [&] {
        require(bl_cuda_decode_scaled(reals, job.type, destination,
                                      scales_after(destination, n, job), n, job.group, job.format,
                                      0));
    };
    require(cudaMemset(reals, 0xA5, n * real_size(job)));
    run();
    for (const sample &actual : samples_of(job, reals)) {
        std::vector<uint8_t> expected(actual.reals.size());
        require(bl_decode_scaled(expected.data(), job.type, actual.codes.data(),
                                 (const float *)actual.scales.data(), actual.n, job.group,
                                 job.format));
        require(expected == actual.reals, "the next result differs from the CPU's");
    }
    return rate_of(job, run);
}

static void report(const std::string &name, double rate, double target) {
    bench_operation(gpu_name, "05-fixed", name.c_str(), "GB/s");
    bench_row("bitlane", rate, 0);
    bench_row("cudaMemcpy", copy_rate, target);
}

static void bench_encoding(scaled_job job, double target) {
    report(encoding_name(job), measure_encoding(job, scaled_encoder(job)), target);
}

static void bench_both_ways(scaled_job job, double target) {
    bench_encoding(job, target);
    report(bl_describe(job.format)->name + std::string(" to ") + type_names[job.type] +
               grouping(job),
           measure_decoding(job), 0);
}

void bench_scaled(void) {
    const double target = 0.92;
    fill_with_reals(BL_REAL_BF16);
    for (const bl_format format : {BL_E4M3, BL_I8}) {
        bench_both_ways({BL_REAL_BF16, format, 128}, target);
        // Rows of real models, and one that is no whole number of vectors.
        for (const size_t group : {576u, 1004u, 2880u, 4096u, 7168u, 11008u, 16384u})
            bench_encoding({BL_REAL_BF16, format, group}, target);
    }
    bench_encoding({BL_REAL_BF16, BL_E4M3, ELEMENTS}, 0); // Its reals are read twice.
    fill_with_reals(BL_REAL_F32);
    bench_both_ways({BL_REAL_F32, BL_I16, 24}, 0); // A QUDA site.
    bench_both_ways({BL_REAL_F32, BL_I8, 24}, 0);
}
