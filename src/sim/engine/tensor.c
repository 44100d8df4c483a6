// The instructions of <bitlane/mma.h>. Each lane leaves its fragments with its thread, and the last
// to arrive works out the whole warp's results.
#include "bounds.h"
#include "events.h"
#include "report.h"

#include <bitlane/mma.h>
#include <math.h>

enum { ROWS = 16, COLUMNS = 8, WORDS = 8, ROW_BYTES = 16 };

// The rows of A and the columns of B.
typedef struct operands {
    uint32_t rows[ROWS][WORDS], columns[COLUMNS][WORDS];
} operands;

static void gather(operands *all, const sim_thread *lanes) {
    for (int lane = 0; lane < LANES; lane++) {
        for (int word = 0; word < 4; word++) {
            const bl_mma_element first = bl_mma_a_element(lane, 4 * word, 8);
            all->rows[first.row][first.col / 4] = lanes[lane].fragments.a[word];
        }
        for (int word = 0; word < 2; word++) {
            const bl_mma_element first = bl_mma_b_element(lane, 4 * word, 8);
            all->columns[first.col][first.row / 4] = lanes[lane].fragments.b[word];
        }
    }
}

static uint32_t *result_at(sim_thread *lanes, int row, int col) {
    const bl_mma_holder holder = bl_mma_c_holder(row, col);
    return &lanes[holder.lane].fragments.d[holder.index];
}

static void multiply_bytes(sim_thread *lanes, const operands *all) {
    enum { DEPTH = 32 };
    // As 16 bits they suit the host's vector instructions.
    int16_t rows[ROWS][DEPTH], columns[COLUMNS][DEPTH];
    for (int row = 0; row < ROWS; row++)
        for (int k = 0; k < DEPTH; k++)
            rows[row][k] = (int16_t)((const int8_t *)all->rows[row])[k];
    for (int col = 0; col < COLUMNS; col++)
        for (int k = 0; k < DEPTH; k++)
            columns[col][k] = (int16_t)((const int8_t *)all->columns[col])[k];
    for (int row = 0; row < ROWS; row++)
        for (int col = 0; col < COLUMNS; col++) {
            int32_t sum = 0;
            for (int k = 0; k < DEPTH; k++)
                sum += rows[row][k] * columns[col][k];
            *result_at(lanes, row, col) += (uint32_t)sum;
        }
}

enum { HALVES = 16, NO_EXPONENT = -1000 };

// A row or a column of f16. A zero has no exponent, and a subnormal has the least normal one.
typedef struct halves {
    float values[HALVES];
    int exponents[HALVES];
} halves;

static halves decode(const uint32_t *words) {
    halves line;
    for (int k = 0; k < HALVES; k++) {
        const uint16_t half = (uint16_t)(words[k / 2] >> 16 * (k % 2));
        const int field = half >> 10 & 31;
        line.values[k] = bl_f16_to_f32(half);
        line.exponents[k] = half & 0x7FFF ? (field ? field : 1) - 15 : NO_EXPONENT;
    }
    return line;
}

static float toward_zero(double x) {
    const float nearest = (float)x;
    return bl_f32_from_bits(bl_f32_bits(nearest) - (fabs((double)nearest) > fabs(x)));
}

// As an H100 does it. All 17 terms are lined up with the largest exponent, and lose what lies more
// than 25 bits below it. They are then added exactly, and the sum is cut to a float.
static float add_products(const halves *row, const halves *column, float c) {
    enum { KEPT_BITS = 25, LEAST_EXPONENT = -126 };
    const int c_exponent = (int)(bl_f32_bits(c) >> 23 & 0xFF) - 127;
    int top = c_exponent > LEAST_EXPONENT ? c_exponent : LEAST_EXPONENT;
    double rough = c;
    for (int k = 0; k < HALVES; k++) {
        const int exponent = row->exponents[k] + column->exponents[k];
        top = exponent > top ? exponent : top;
        rough += (double)row->values[k] * column->values[k];
    }
    if (!isfinite(rough))
        return isnan(rough) ? bl_f32_from_bits(0x7FFFFFFF) : (float)rough;
    const double scale = ldexp(1, KEPT_BITS - top);
    int64_t sum = (int64_t)(c * scale);
    for (int k = 0; k < HALVES; k++)
        sum += (int64_t)(scale * row->values[k] * column->values[k]);
    return toward_zero((double)sum / scale);
}

static void multiply_halves(sim_thread *lanes, const operands *all) {
    halves columns[COLUMNS];
    for (int col = 0; col < COLUMNS; col++)
        columns[col] = decode(all->columns[col]);
    for (int row = 0; row < ROWS; row++) {
        const halves line = decode(all->rows[row]);
        for (int col = 0; col < COLUMNS; col++) {
            uint32_t *const sum = result_at(lanes, row, col);
            *sum = bl_f32_bits(add_products(&line, &columns[col], bl_f32_from_bits(*sum)));
        }
    }
}

// Each lane has read its row into `a`.
static void deal_rows(sim_thread *lanes, int count, bool transposed) {
    for (int matrix = 0; matrix < count; matrix++) {
        const sim_thread *const rows = &lanes[MATRIX_ROWS * matrix];
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t *const word = &lanes[lane].fragments.d[matrix];
            if (!transposed) {
                *word = rows[lane / 4].fragments.a[lane % 4];
                continue;
            }
            const int col = lane / 4, shift = 16 * (col % 2);
            const sim_thread *const pair = &rows[2 * (lane % 4)];
            *word = (pair[0].fragments.a[col / 2] >> shift & 0xFFFF) |
                    pair[1].fragments.a[col / 2] >> shift << 16;
        }
    }
}

void bl_sim_run_tensor_instruction(const sim_warp *warp, const sim_meeting *call) {
    sim_thread *const lanes = lanes_of(warp);
    if (is_ldmatrix(call->kind)) {
        deal_rows(lanes, call->operand, call->kind == BL_SIM_LDMATRIX_TRANSPOSED);
        return;
    }
    operands all;
    gather(&all, lanes);
    if (call->kind == BL_SIM_MMA_I8)
        multiply_bytes(lanes, &all);
    else
        multiply_halves(lanes, &all);
}

// A fragment is usually in local variables, but a caller may point at memory that the checks watch.
static void announce(uintptr_t spot, sim_intent intent, const void *fragment, size_t size) {
    if (!bl_sim.kernel->traced)
        return;
    if ((uintptr_t)fragment % sizeof(uint32_t))
        bl_sim_stop_misaligned(fragment, sizeof(uint32_t), "A fragment");
    bl_sim_access(spot, intent, fragment, size, sizeof(uint32_t), 0);
}

static void load(uintptr_t spot, void *kept, const void *fragment, size_t size) {
    announce(spot, SIM_LOAD, fragment, size);
    memcpy(kept, fragment, size);
}

static void store(uintptr_t spot, void *fragment, const void *kept, size_t size) {
    announce(spot, SIM_STORE, fragment, size);
    memcpy(fragment, kept, size);
    settle_store();
}

static void multiply(uintptr_t spot, bl_sim_collective kind, void *d, const uint32_t *a,
                     const uint32_t *b, const void *c) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return;
    sim_fragments *const own = &self->fragments;
    load(spot, own->a, a, sizeof own->a);
    load(spot, own->b, b, sizeof own->b);
    load(spot, own->d, c, sizeof own->d);
    bl_sim_meet_whole_warp(self, spot, kind, 0);
    store(spot, d, own->d, sizeof own->d);
}

void bl_sim_mma_i8(int32_t d[4], const uint32_t a[4], const uint32_t b[2], const int32_t c[4]) {
    multiply(CALLER, BL_SIM_MMA_I8, d, a, b, c);
}

void bl_sim_mma_f16(float d[4], const uint32_t a[4], const uint32_t b[2], const float c[4]) {
    multiply(CALLER, BL_SIM_MMA_F16, d, a, b, c);
}

static void explain_bad_count(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_BAD_WIDTH, culprit, lane_bit(culprit));
    bl_sim_say("ldmatrix is asked for %d matrices.\n  It loads 1, 2 or 4.\n",
               culprit->meeting.operand);
}

static void explain_bad_row(const sim_thread *culprit) {
    const char *const row = culprit->access.address;
    const size_t excess = (uintptr_t)row % ROW_BYTES;
    if (bl_sim.kernel->traced && !is_shared(row)) {
        bl_sim_report_at(BL_SIM_OUT_OF_BOUNDS, culprit, lane_bit(culprit));
        bl_sim_say("a row of ldmatrix is outside shared memory.\n"
                   "  Copy the tile to a __shared__ array first, or else check the row's index.\n");
        return;
    }
    bl_sim_report_at(BL_SIM_MISALIGNED, culprit, lane_bit(culprit));
    bl_sim_say("a row of ldmatrix is misaligned.\n"
               "  It needs a multiple of 16, but this is %zu past one",
               excess);
    const sim_buffer *const array = is_shared(row) ? bl_sim_nearest_shared(row) : NULL;
    if (array) {
        bl_sim_say(": ");
        bl_sim_say_byte(array, row);
    }
    bl_sim_say(
        ".\n  Declare the array __align__(16), and pad its rows to a multiple of 16 bytes.\n");
}

// The checks take a row for a load by the lane that gives its address.
static void read_row(sim_thread *self, uintptr_t spot, const void *row) {
    const bool is_traced = bl_sim.kernel->traced;
    if ((uintptr_t)row % ROW_BYTES || (is_traced && !is_shared(row))) {
        self->access.address = row;
        bl_sim_stop(explain_bad_row);
    }
    if (is_traced)
        bl_sim_access(spot, SIM_LOAD, row, ROW_BYTES, ROW_BYTES, SIM_MATRIX_ROW);
    memcpy(self->fragments.a, row, ROW_BYTES);
}

void bl_sim_ldmatrix(uint32_t *words, int count, const void *row, bool transposed) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return;
    if (count != 1 && count != 2 && count != 4) {
        self->meeting.operand = count;
        bl_sim_stop(explain_bad_count);
    }
    if (gives_row(self, count))
        read_row(self, CALLER, row);
    bl_sim_meet_whole_warp(self, CALLER, transposed ? BL_SIM_LDMATRIX_TRANSPOSED : BL_SIM_LDMATRIX,
                           count);
    store(CALLER, words, self->fragments.d, (size_t)count * sizeof *words);
}
