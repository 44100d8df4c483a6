// A matrix times a batch of vectors, in plain C.
#include "loops.h"
#include "open.h"

#ifdef __clang__ // It may fail to vectorise a loop that we ask it to, as under a sanitizer.
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

enum { ROWS = 8, VECTORS = 32 };

// Most processors multiply and add 16-bit integers in one instruction.
BL_HOT void widen(int16_t *restrict words, const int8_t *restrict bytes) {
    for (int j = 0; j < BL_BLOCK; j++)
        words[j] = (int16_t)bytes[j];
}

BL_HOT int32_t dot(const int16_t *a, const int16_t *b, int n) {
    int32_t sum = 0;
    // Once it is wholly unrolled, a compiler no longer sees a dot product in this.
#ifdef __clang__
#pragma clang loop unroll(disable) vectorize_width(16) interleave_count(1)
#else
#pragma GCC unroll 4
#endif
    for (int j = 0; j < n; j++)
        sum += a[j] * b[j];
    return sum;
}

// A block from each of ROWS rows.
typedef struct tile {
    int16_t q[ROWS][BL_BLOCK];
    float steps[2][ROWS];
} tile;

BL_HOT void add_products(float *restrict sums, const tile *restrict w, const bl_q8_0 *x,
                         bool has_two_steps) {
    const float step = bl_block_step(x->scale);
    int16_t q[BL_BLOCK];
    int32_t dots[2][ROWS];
    widen(q, x->q);
#pragma GCC unroll 8
    for (size_t r = 0; r < ROWS; r++) {
        dots[0][r] = dot(w->q[r], q, has_two_steps ? HALF : BL_BLOCK);
        dots[1][r] = has_two_steps ? dot(w->q[r] + HALF, q + HALF, HALF) : 0;
    }
    for (size_t r = 0; r < ROWS; r++)
        if (has_two_steps)
            sums[r] +=
                ((float)dots[0][r] * w->steps[0][r] + (float)dots[1][r] * w->steps[1][r]) * step;
        else
            sums[r] += (float)dots[0][r] * (w->steps[0][r] * step);
}

// Each block of ROWS rows is opened once, for up to VECTORS vectors.
BL_HOT void multiply_tile(const bl_task *task, size_t first_row, size_t first_vector,
                          opener *open_up, bool has_two_steps) {
    const size_t blocks = task->cols / BL_BLOCK;
    const size_t rows = bl_smaller(ROWS, task->n - first_row);
    const size_t vectors = bl_smaller(VECTORS, task->batch - first_vector);
    const bl_q8_0 *const x = (const bl_q8_0 *)task->vector + first_vector * blocks;
    float sums[VECTORS][ROWS] = {{0}};
    for (size_t i = 0; i < blocks; i++) {
        tile w;
        for (size_t r = 0; r < ROWS; r++) { // Spare rows do the last again.
            open_block opened;
            open_up(&opened, task->src, (first_row + bl_smaller(r, rows - 1)) * blocks + i);
            widen(w.q[r], opened.q);
            w.steps[0][r] = opened.step;
            w.steps[1][r] = has_two_steps ? opened.step_2 : 0;
        }
        for (size_t v = 0; v < vectors; v++)
            add_products(sums[v], &w, &x[v * blocks + i], has_two_steps);
    }
    for (size_t v = 0; v < vectors; v++)
        memcpy((float *)task->dst + (first_vector + v) * task->all_rows + first_row, sums[v],
               rows * sizeof(float));
}

BL_HOT void multiply(const bl_task *task, opener *open_up, bool has_two_steps) {
    for (size_t vector = 0; vector < task->batch; vector += VECTORS)
        for (size_t row = 0; row < task->n; row += ROWS)
            multiply_tile(task, row, vector, open_up, has_two_steps);
}

static void multiply_q4_0(const bl_task *task) {
    multiply(task, open_q4_0, false);
}

static void multiply_q8_0(const bl_task *task) {
    multiply(task, open_q8_0, false);
}

static void multiply_mxfp4(const bl_task *task) {
    multiply(task, open_mxfp4, false);
}

static void multiply_nvfp4(const bl_task *task) {
    multiply(task, open_half_of_nvfp4, true);
}

const bl_loop bl_tuned_matmul[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = multiply_q4_0},
    [BL_Q8_0] = {.whole = multiply_q8_0},
    [BL_MXFP4] = {.whole = multiply_mxfp4},
    [BL_NVFP4] = {.whole = multiply_nvfp4},
};
