// What torch_peers.py calls, so that torch.compile and bitlane are timed in one process.
#include "harness.h"
#include "results.h"
#include "scaled.h"

// Queues the job on the default stream. It need only leave the result in dst when `keep` is set.
typedef void python_peer(void *dst, const void *src, size_t n, bool keep);

// A measurement checks the first call, and times the rest.
static operation kept_once(python_peer *peer) {
    return [peer, keep = true](void *dst, const void *src, size_t n) mutable {
        peer(dst, src, n, keep);
        keep = false;
        return BL_OK;
    };
}

static void compare(const std::string &name, const conversion &ours, python_peer *peer,
                    double may_differ) {
    bench_operation(gpu_name, "python-peers", name.c_str(), "GB/s");
    bench_row("bitlane", measure(ours.job, ours.on_gpu), 0);
    stream_job job = ours.job;
    job.may_differ = may_differ;
    bench_row("torch.compile", measure(job, kept_once(peer)), 0);
}

static bl_format format_named(const char *name) {
    for (int format = 0;; format++) {
        const bl_format_info *const info = bl_describe((bl_format)format);
        require(info != nullptr, "no format has that name");
        if (strcmp(info->name, name) == 0)
            return (bl_format)format;
    }
}

extern "C" {

bool bench_open(void) {
    return open_gpu();
}

void bench_encode(const char *format_name, python_peer *peer, double may_differ) {
    fill_with_floats();
    compare(std::string("f32 to ") + format_name, encoding(format_named(format_name)), peer,
            may_differ);
}

void bench_encode_scaled(const char *format_name, size_t group, python_peer *peer,
                         double may_differ) {
    const scaled_job job = {BL_REAL_BF16, format_named(format_name), group};
    fill_with_reals(job.type);
    bench_operation(gpu_name, "python-scaled", encoding_name(job).c_str(), "GB/s");
    bench_row("bitlane", measure_encoding(job, scaled_encoder(job)), 0);
    bench_row("torch.compile", measure_encoding(job, kept_once(peer), may_differ), 1);
}

void bench_unpack(python_peer *peer) {
    fill_with_bytes();
    compare("unpack int4", unpacking(bl_int(4)), peer, 0);
}
}
