// A first kernel, a block that shares memory, and what a warp's loads cost.
#include <bitlane/kernel.h>
#include <bitlane/sim.h>
#include <example.h>
#include <inttypes.h>

//! [kernel]
__global__ void double_all(float *dst, const float *src, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        dst[i] = 2 * src[i];
}
//! [kernel]

//! [reverse]
__global__ void reverse(int *values) {
    __shared__ int board[64];
    board[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = board[63 - threadIdx.x];
}
//! [reverse]

//! [gather]
__global__ void gather(float *dst, const float *src, unsigned stride) {
    dst[threadIdx.x] = src[threadIdx.x * stride];
}
//! [gather]

static void first_launch(void) {
    example_part("launch");
    //! [launch]
    float numbers[6] = {1, 2, 3, 4, 5, 6};
    float *src, *dst;
    cudaMalloc(&src, sizeof numbers);
    cudaMalloc(&dst, sizeof numbers);
    cudaMemcpy(src, numbers, sizeof numbers, cudaMemcpyHostToDevice);

    const bl_status status = BL_LAUNCH(double_all, 2, 4, NULL, dst, src, 6);

    cudaMemcpy(numbers, dst, sizeof numbers, cudaMemcpyDeviceToHost);
    cudaFree(src);
    cudaFree(dst);
    //! [launch]
    EXPECT(status == BL_OK);
    for (int i = 0; i < 6; i++) {
        printf("%g%c", numbers[i], i < 5 ? ' ' : '\n');
        EXPECT(numbers[i] == 2.0f * (float)(i + 1));
    }
}

typedef struct identity {
    unsigned block, thread, number;
} identity;

static __global__ void say_who(identity *all) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    all[i] = {blockIdx.x, threadIdx.x, i};
}

static void grid(void) {
    static identity all[8];
    static draw_figure figure;
    EXPECT(bl_sim_register(all, sizeof all, "all"));
    EXPECT(BL_LAUNCH(say_who, 2, 4, NULL, all) == BL_OK);
    draw_begin(&figure, "Two blocks of four threads. threadIdx.x runs from 0 to 3 in each, and i "
                        "from 0 to 7 across both. The threads with i of 6 and 7 have no work.");
    draw_row *blocks = draw_boxes(&figure, 8, 4, "blockIdx.x");
    draw_row *threads = draw_boxes(&figure, 8, 4, "threadIdx.x");
    draw_row *work = draw_boxes(&figure, 8, 4, "reads");
    for (int i = 0; i < 8; i++) {
        draw_box(blocks, i, "%u", all[i].block);
        draw_box(threads, i, "%u", all[i].thread);
        draw_field(blocks, i, 1, draw_nth_colour((int)all[i].block), "%s", "");
        draw_field(threads, i, 1, draw_nth_colour((int)all[i].block), "%s", "");
        if (all[i].number < 6)
            draw_box(work, i, "src[%u]", all[i].number);
    }
    draw_field(work, 6, 2, DRAW_GREY, "to spare");
    example_figure("grid", &figure);
}

static void shared(void) {
    example_part("reverse");
    static int values[64];
    for (int i = 0; i < 64; i++)
        values[i] = i;
    EXPECT(bl_sim_register(values, sizeof values, "values"));
    EXPECT(BL_LAUNCH(reverse, 1, 64, NULL, values) == BL_OK);
    printf("%d %d %d ... %d %d\n", values[0], values[1], values[2], values[62], values[63]);
    for (int i = 0; i < 64; i++)
        EXPECT(values[i] == 63 - i);
}

alignas(32) static float source[32 * 8], destination[32];

static void strides(void) {
    example_part("strides");
    EXPECT(bl_sim_register(source, sizeof source, "src"));
    EXPECT(bl_sim_register(destination, sizeof destination, "dst"));
    printf("stride  requests  sectors  bytes fetched  bytes used\n");
    for (unsigned stride = 1; stride <= 8; stride *= 2) {
        EXPECT(BL_LAUNCH(gather, 1, 32, NULL, destination, source, stride) == BL_OK);
        const bl_sim_traffic loads = bl_sim_last_counts().loads;
        printf("%6u %9" PRIu64 " %8" PRIu64 " %14" PRIu64 " %11" PRIu64 "\n", stride,
               loads.requests, loads.sectors, 32 * loads.sectors, loads.bytes);
        EXPECT(loads.requests == 1 && loads.sectors == 4 * stride && loads.bytes == 128);
    }
}

static void draw_stride(const char *name, unsigned stride, const char *alt) {
    static bl_sim_event load;
    bl_sim_trace(&load, 1, 0, 0);
    EXPECT(BL_LAUNCH(gather, 1, 32, NULL, destination, source, stride) == BL_OK);
    example_request(name, &load, alt);
}

int main(void) {
    grid();
    first_launch();
    shared();
    strides();
    draw_stride("stride-1", 1, "32 lanes load neighbouring floats, which fill four sectors.");
    draw_stride("stride-2", 2, "32 lanes load every other float, and use half of eight sectors.");
    return 0;
}
