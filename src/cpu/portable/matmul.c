// A matrix times a batch of vectors, in plain C.
#include "loops.h"
#include "open.h"

enum { ROWS = 8, VECTORS = 32 };

// Any format: a few rows meet every vector while they are in the cache.
void bl_portable_matmul(const bl_task *task) {
    const size_t vector_bytes = task->cols / BL_BLOCK * sizeof(bl_q8_0);
    for (size_t first = 0; first < task->n; first += task->group) {
        bl_task band =
            bl_task_part(task, first / task->group, bl_smaller(task->group, task->n - first));
        uint8_t *const results = band.dst;
        band.op = BL_OP_MATVEC;
        for (size_t v = 0; v < task->batch; v++) {
            band.dst = results + v * task->all_rows * sizeof(float);
            band.vector = task->vector + v * vector_bytes;
            bl_drive(bl_chosen_path(), &band);
        }
    }
}

// Most processors multiply and add 16-bit integers in one instruction.
BL_HOT void widen(int16_t *restrict words, const int8_t *restrict bytes) {
    for (int j = 0; j < BL_BLOCK; j++)
        words[j] = bytes[j];
}

BL_HOT float dot(const int16_t *a, const int16_t *b, int n) {
    int32_t sum = 0;
#pragma GCC unroll 1 // Once it is unrolled, gcc no longer sees a dot product in it.
    for (int j = 0; j < n; j++)
        sum += a[j] * b[j];
    return (float)sum;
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
        open_block opened[ROWS];
        int16_t weights[ROWS][BL_BLOCK], values[BL_BLOCK];
        for (size_t r = 0; r < rows; r++) {
            open_up(&opened[r], task->src, (first_row + r) * blocks + i);
            widen(weights[r], opened[r].q);
        }
        for (size_t v = 0; v < vectors; v++) {
            const float step = bl_block_step(x[v * blocks + i].scale);
            widen(values, x[v * blocks + i].q);
            for (size_t r = 0; r < rows; r++)
                if (has_two_steps)
                    sums[v][r] += (dot(weights[r], values, HALF) * opened[r].step +
                                   dot(weights[r] + HALF, values + HALF, HALF) * opened[r].step_2) *
                                  step;
                else
                    sums[v][r] += dot(weights[r], values, BL_BLOCK) * (opened[r].step * step);
        }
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
