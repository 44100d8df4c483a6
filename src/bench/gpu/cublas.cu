#include "cublas.h"
#include "library.h"

#include <cstdio>

// The numbers of cublas_api.h.
static const int AS_IT_IS = 0, TRANSPOSED = 1, SUM_IN_F32 = 68, ANY_ALGORITHM = -1;

// What cuBLAS's manual asks for on an H100. Given none, it would allocate inside the graph.
static const size_t WORKSPACE_BYTES = (size_t)32 << 20;

static void *open_library(void) {
    const std::string name = "libcublas.so." + std::to_string(CUDART_VERSION / 1000);
    void *const handle = dlopen(name.c_str(), RTLD_NOW);
    if (!handle)
        printf("  No cuBLAS: %s\n", dlerror());
    return handle;
}

static void *library(void) {
    static void *const handle = open_library();
    return handle;
}

template <typename... Arguments> static void call(const char *name, Arguments... arguments) {
    require(call_in<int>(library(), name, arguments...) == 0,
            (std::string(name) + " failed").c_str());
}

bool has_cublas(void) {
    return library() != nullptr;
}

double cublas_microseconds(product_job job) {
    void *handle, *workspace;
    call("cublasCreate_v2", &handle);
    require(cudaMalloc(&workspace, WORKSPACE_BYTES));
    job.format = BL_F16;
    const int rows = (int)job.rows, cols = (int)job.cols, batch = (int)job.batch;
    const double microseconds =
        microseconds_for(job, [&](float *y, const void *matrix, const void *x, bl_stream stream) {
            const float one = 1, zero = 0;
            call("cublasSetStream_v2", handle, stream); // This forgets the workspace.
            call("cublasSetWorkspace_v2", handle, workspace, WORKSPACE_BYTES);
            // cuBLAS stores a matrix by columns, so it takes ours for the transpose.
            call("cublasGemmEx", handle, TRANSPOSED, AS_IT_IS, rows, batch, cols, &one, matrix,
                 CUDA_R_16F, cols, x, CUDA_R_16F, cols, &zero, y, CUDA_R_32F, rows, SUM_IN_F32,
                 ANY_ALGORITHM);
            return BL_OK;
        });
    call("cublasDestroy_v2", handle);
    require(cudaFree(workspace));
    return microseconds;
}
