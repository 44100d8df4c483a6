// Rounding in a kernel, by the magic number and by the conversion instruction.
#include <bitlane/kernel.h>
#include <bitlane/sim.h>
#include <example.h>
#include <steps/grid.h>

//! [kernel]
// Four floats a thread. Both pointers are aligned, and n is a multiple of 4.
__global__ void round_magic(int32_t *dst, const float *src, size_t n, float gain) {
    const size_t at = thread_number() * 4;
    if (at >= n)
        return;
    float x[4];
    int32_t q[4];
    bl_vector_load(x, src + at, sizeof x);
    for (int j = 0; j < 4; j++)
        q[j] = bl_round_f32(bl_mul_f32(x[j], gain));
    bl_vector_store(dst + at, q, sizeof q);
}
//! [kernel]

__global__ void round_hardware(int32_t *dst, const float *src, float gain) {
    dst[threadIdx.x] = bl_round_hardware_f32(bl_mul_f32(src[threadIdx.x], gain));
}

//! [unguarded]
__global__ void round_unguarded(int32_t *dst, const float *src, float gain) {
    const float sum = src[threadIdx.x] * gain + BL_MAGIC_F32;
    dst[threadIdx.x] = (int32_t)(bl_f32_bits(sum) - bl_f32_bits(BL_MAGIC_F32));
}
//! [unguarded]

enum { N = 12, GAIN = 2 };
alignas(32) static float inputs[N];
alignas(32) static int32_t outputs[N], others[N];

static void draw_lanes_at_work(void) {
    static draw_figure figure;
    draw_begin(&figure, "Three lanes take four floats each, double them, and round. The halves "
                        "-2.5, -1.5, -0.5, 0.5, 1.5 and 2.5 all go to even neighbours.");
    draw_row *rows[] = {draw_boxes(&figure, N, 4, "src"), draw_boxes(&figure, N, 4, "x * gain"),
                        draw_boxes(&figure, N, 4, "dst")};
    for (int i = 0; i < N; i++) {
        const float scaled = bl_mul_f32(inputs[i], GAIN);
        draw_box(rows[0], i, "%g", inputs[i]);
        draw_box(rows[1], i, "%g", scaled);
        draw_box(rows[2], i, "%d", outputs[i]);
        if (bl_abs_f32(scaled - (float)outputs[i]) == 0.5f) {
            draw_mark(rows[1], i, 1);
            draw_mark(rows[2], i, 1);
            EXPECT(outputs[i] % 2 == 0);
        }
    }
    for (int lane = 0; lane < N / 4; lane++) {
        draw_field(rows[0], 4 * lane, 4, draw_nth_colour(lane), "%s", "");
        draw_field(rows[1], 4 * lane, 4, draw_nth_colour(lane), "%s", "");
        draw_field(rows[2], 4 * lane, 4, draw_nth_colour(lane), "lane %d", lane);
    }
    example_figure("lanes", &figure);
}

int main(void) {
    const float values[N] = {-1.4f, -1.25f, -0.75f, -0.6f, -0.25f, 0.1f,
                             0.25f, 0.4f,   0.75f,  1.2f,  1.25f,  1.4f};
    memcpy(inputs, values, sizeof inputs);
    EXPECT(bl_sim_register(inputs, sizeof inputs, "src"));
    EXPECT(bl_sim_register(outputs, sizeof outputs, "dst"));
    EXPECT(bl_sim_register(others, sizeof others, "dst"));
    static bl_sim_event load;
    bl_sim_trace(&load, 1, 0, 0);
    EXPECT(BL_LAUNCH(round_magic, 1, 32, NULL, outputs, inputs, N, GAIN) == BL_OK);
    example_request("load", &load, "Three lanes load 16 bytes each, from two sectors.");
    EXPECT(BL_LAUNCH(round_hardware, 1, N, NULL, others, inputs, GAIN) == BL_OK);
    EXPECT(memcmp(outputs, others, sizeof outputs) == 0);
    // Doubling is exact, so with this gain it does not matter whether the compiler fuses.
    EXPECT(BL_LAUNCH(round_unguarded, 1, N, NULL, others, inputs, GAIN) == BL_OK);
    EXPECT(memcmp(outputs, others, sizeof outputs) == 0);
    draw_lanes_at_work();
    return 0;
}
