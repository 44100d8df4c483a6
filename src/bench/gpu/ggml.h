// The products by ggml's CUDA back end, which BITLANE_GGML_CUDA names.
#ifndef BITLANE_BENCH_GPU_GGML_H
#define BITLANE_BENCH_GPU_GGML_H

#include "products.h"

// Whether that variable is set, and ggml has the format. If it is not set, the first call says so.
bool has_ggml(bl_format format);

// ggml's graph of these products, each of which encodes its vectors. Making it copies the operands,
// and runs it.
class ggml_products {
  public:
    ggml_products(const product_job &job, const std::vector<operands> &products);
    ggml_products(const ggml_products &) = delete;
    ~ggml_products();

    const float *last_result(void) const; // In device memory.
    double seconds(void) const;           // The median time of the whole graph.

  private:
    double run(int times) const; // Returns the seconds that it took.

    void *backend, *context, *buffer, *graph, *last;
};

#endif
