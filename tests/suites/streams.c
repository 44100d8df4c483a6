/* Each call on the GPU only queues work on its stream: capturing a graph allows nothing else. */
#include "trial.h"

#include <bitlane/cuda.h>
#include <core/formats.h>
#include <cuda_runtime_api.h>
#include <stdlib.h>

/* Queues the call between kernels that make its source and destroy it, as in a real pipeline. */
static void queue_in_pipeline(call c, const pointers *p, const uint8_t *good, const uint8_t *junk) {
    cr_assert_eq(bl_cuda_copy(p->to[SRC], good, size_of(c, SRC), p->stream), BL_OK);
    run(c, p, (float_mode){0});
    cr_assert_eq(bl_cuda_copy(p->to[SRC], junk, size_of(c, SRC), p->stream), BL_OK);
}

static void check_captured(call c) {
    c.n = is_product(c) ? 100 : 79 * LONGEST_BLOCK;
    const arrays a = seeded_arrays(c);
    cudaStream_t stream;
    cr_assert_eq(cudaStreamCreate(&stream), cudaSuccess);
    pointers p = {.workspace = shared_workspace(), .stream = stream};
    for (role r = DST; r < ROLE_COUNT; r++)
        p.to[r] = backend_allocate(size_of(c, r), false);
    uint8_t *const good = backend_allocate(size_of(c, SRC), false);
    uint8_t *const junk = backend_allocate(size_of(c, SRC), false);
    backend_upload(good, a.of[SRC], size_of(c, SRC));
    backend_fill(junk, CANARY, size_of(c, SRC));
    backend_upload(p.to[EXTRA], a.of[EXTRA], size_of(c, EXTRA));

    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cr_assert_eq(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
    queue_in_pipeline(c, &p, good, junk);
    cr_assert_eq(cudaStreamEndCapture(stream, &graph), cudaSuccess, "%s cannot be captured",
                 describe(c));
    cr_assert_eq(cudaGraphInstantiateWithFlags(&runnable, graph, 0), cudaSuccess);

    // Twice, so that the second run meets whatever the first left in the workspace.
    void *const output = allocate(size_of(c, DST));
    for (int repeat = 0; repeat < 2; repeat++) {
        for (role r = DST; r < ROLE_COUNT; r++)
            if (is_written(c, r))
                backend_fill(p.to[r], CANARY, size_of(c, r));
        cr_assert_eq(cudaGraphLaunch(runnable, stream), cudaSuccess);
        backend_download(output, p.to[DST], size_of(c, DST));
        compare_output(c, a, (placement){0}, output);
        if (is_written(c, EXTRA)) {
            backend_download(output, p.to[EXTRA], size_of(c, EXTRA));
            compare_scales(c, a, (placement){0}, output);
        }
    }

    free(output);
    free_arrays(a);
    for (role r = DST; r < ROLE_COUNT; r++)
        backend_free(p.to[r], size_of(c, r));
    backend_free(good, size_of(c, SRC));
    backend_free(junk, size_of(c, SRC));
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
}

Test(contracts, calls_can_be_captured_in_a_graph) {
    for_each_function_and_format(check_captured);
}
