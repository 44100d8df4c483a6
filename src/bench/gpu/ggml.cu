#include "ggml.h"
#include "library.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>

// ggml's numbers for its types, which GGUF files fix.
enum { GGML_F32 = 0 };
static const std::map<bl_format, int> ggml_types = {
    {BL_Q4_0, 2}, {BL_Q8_0, 8}, {BL_MXFP4, 39}, {BL_NVFP4, 40}};

typedef struct ggml_parameters {
    size_t pool_size;
    void *pool;
    bool leaves_data_to_backend;
} ggml_parameters;

// ggml would otherwise print a line for each graph that it captures.
static void log_problems(int level, const char *text, void *) {
    enum { GGML_WARNING = 3, GGML_ERROR = 4 };
    if (level == GGML_WARNING || level == GGML_ERROR)
        fputs(text, stderr);
}

static void *open_library(void) {
    const char *const path = getenv("BITLANE_GGML_CUDA");
    if (!path || !*path) {
        puts("  No ggml: set BITLANE_GGML_CUDA to the path of libggml-cuda.so to compare with it.");
        return nullptr;
    }
    void *const handle = dlopen(path, RTLD_NOW);
    require(handle != nullptr, dlerror());
    call_in<void>(handle, "ggml_log_set", log_problems, (void *)nullptr);
    return handle;
}

static void *library(void) {
    static void *const handle = open_library();
    return handle;
}

template <typename Result = void *, typename... Arguments>
static Result call(const char *name, Arguments... arguments) {
    return call_in<Result>(library(), name, arguments...);
}

bool has_ggml(bl_format format) {
    // An older ggml lacks the later types, and would read past its table if asked about one.
    const std::string encoder = std::string("quantize_") + bl_describe(format)->name;
    return library() && ggml_types.count(format) && dlsym(library(), encoder.c_str());
}

ggml_products::ggml_products(const product_job &job, const std::vector<operands> &products) {
    backend = call("ggml_backend_cuda_init", 0);
    context = call("ggml_init", ggml_parameters{(products.size() + 1) * 4096, nullptr, true});
    require(backend && context, "ggml did not start");
    graph = call("ggml_new_graph_custom", context, 2 * products.size(), false);

    // Operands that our products share, ggml's share too.
    std::map<const void *, void *> tensors;
    const auto tensor_for = [&](const void *data, int type, size_t rows) {
        void *&tensor = tensors[data];
        if (!tensor)
            tensor = call("ggml_new_tensor_2d", context, type, (int64_t)job.cols, (int64_t)rows);
        return tensor;
    };
    for (const operands &each : products) {
        void *const matrix = tensor_for(each.matrix, ggml_types.at(job.format), job.rows);
        last = call("ggml_mul_mat", context, matrix, tensor_for(each.vectors, GGML_F32, job.batch));
        call<void>("ggml_build_forward_expand", graph, last);
    }
    buffer = call("ggml_backend_alloc_ctx_tensors", context, backend);
    require(buffer != nullptr, "ggml found no room for its matrices");
    for (const auto &[data, tensor] : tensors)
        require(cudaMemcpyAsync(call("ggml_get_data", tensor), data,
                                call<size_t>("ggml_nbytes", tensor), cudaMemcpyDeviceToDevice));
    require(cudaDeviceSynchronize());
    run(3); // It makes a CUDA graph once it has seen the same work twice.
}

ggml_products::~ggml_products() {
    call<void>("ggml_backend_buffer_free", buffer);
    call<void>("ggml_free", context);
    call<void>("ggml_backend_free", backend);
}

double ggml_products::run(int times) const {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < times; i++)
        require(call<int>("ggml_backend_graph_compute_async", backend, graph) == 0, "ggml failed");
    call<void>("ggml_backend_synchronize", backend);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

const float *ggml_products::last_result(void) const {
    return (const float *)call("ggml_get_data", last);
}

// Our events cannot go on ggml's stream, so the host's clock times it. Taking one run from four
// leaves out the cost of starting and of waiting.
double ggml_products::seconds(void) const {
    return (median_of([&] { return run(4); }, PRODUCT_SAMPLES) -
            median_of([&] { return run(1); }, PRODUCT_SAMPLES)) /
           3;
}
