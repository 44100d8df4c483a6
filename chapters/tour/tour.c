/* Takes one small matrix through the book's six ideas, and then multiplies it by a vector. The
 * kernels are the library's own, run on the simulator, and each result is checked on the CPU. */
#include <bitlane/bitlane.h>
#include <bitlane/cuda.h>
#include <bitlane/mma.h>
#include <bitlane/sim.h>
#include <draw/draw.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { ROWS = 32, COLS = 512, N = ROWS * COLS, SHOWN = 6, LANES = 8 };

static draw_figure figure;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "bitlane-tour: %s\n%s", what, bl_sim_diagnosis());
    exit(EXIT_FAILURE);
}

static void run(bl_status status) {
    require(status == BL_OK, bl_status_text(status));
}

/* The simulator's memory is the CPU's too, so the tour can look at it without copying. */
static void *allocate(size_t size) {
    void *memory = bl_sim_malloc(size);
    require(memory != NULL, "out of memory");
    return memory;
}

static void begin_step(const char *title, int chapter) {
    const bool colour = draw_wants_colour(stdout);
    printf("\n%s%s%s (chapter %d)\n", colour ? "\033[1m" : "", title, colour ? DRAW_ANSI_RESET : "",
           chapter);
    draw_begin(&figure, "%s", title);
    bl_sim_reset();
}

static void show(void) {
    draw_text(stdout, &figure, draw_wants_colour(stdout));
}

/* Bell-shaped around 0, as a model's weights are: each is a sum of four random numbers. */
static float *generate(size_t n) {
    static uint32_t state = 6;
    float *x = allocate(n * sizeof *x);
    for (size_t i = 0; i < n; i++) {
        x[i] = -2;
        for (int k = 0; k < 4; k++) {
            state = state * 1664525 + 1013904223;
            x[i] += (float)(state >> 8) * 0x1p-24f;
        }
    }
    return x;
}

static float *load(const float *matrix) {
    begin_step("1. Load it, 16 bytes at a time", 3);
    float *copy = allocate(N * sizeof *copy);
    run(bl_cuda_copy(copy, matrix, N * sizeof *copy, NULL));
    require(memcmp((const void *)copy, (const void *)matrix, N * sizeof *copy) == 0,
            "the copy differs");
    draw_row *row = draw_hex(&figure, copy, 16, "one load");
    for (int i = 0; i < 4; i++)
        draw_field(row, 4 * i, 4, draw_nth_colour(i), "%.4f", (double)copy[i]);
    show();
    printf("  32 threads load together, so the kernel read all %d floats in %" PRIu64 " loads.\n",
           N, bl_sim_total_counts().loads.requests);
    return copy;
}

static void lyse(float x) {
    begin_step("2. See a value as a plain word of bits", 2);
    uint32_t word;
    bl_lyse(&word, &x, sizeof x);
    draw_row *row = draw_bits(&figure, word, 32, "%.4f", (double)x);
    draw_float_fields(row, 8, 23);
    draw_note(row, "0x%08" PRIx32, word);
    show();
}

static void draw_lanes(const float *values, const char *label) {
    draw_row *row = draw_boxes(&figure, LANES, 0, "%s", label);
    float largest = 0;
    for (int lane = 0; lane < LANES; lane++)
        largest = fmaxf(largest, values[lane]);
    for (int lane = 0; lane < LANES; lane++) {
        draw_box(row, lane, "%.3f", (double)values[lane]);
        draw_field(row, lane, 1, values[lane] == largest ? DRAW_BLUE : DRAW_PLAIN, "%s", "");
    }
}

static float find_largest(const float *matrix) {
    begin_step("3. Shuffle words between threads to find the largest magnitude", 6);
    float values[LANES];
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = bl_abs_f32(matrix[lane]);
    draw_lanes(values, "8 threads hold");
    static const char *const rounds[] = {"best of 2", "best of 4", "best of 8"};
    for (int round = 0; round < 3; round++) {
        for (int lane = 0; lane < LANES; lane++)
            values[lane] = fmaxf(
                values[lane], values[bl_shuffle_source(BL_SHUFFLE_XOR, lane, 1 << round, LANES)]);
        draw_lanes(values, rounds[round]);
    }
    show();

    float *largest = allocate(sizeof *largest);
    float expected;
    run(bl_cuda_absmax_f32(largest, matrix, N, allocate(BL_CUDA_WORKSPACE_SIZE), NULL));
    run(bl_absmax_f32(&expected, matrix, N));
    require(*largest == expected, "the kernel and the CPU found different maxima");
    printf("  Over the whole matrix, the kernel found %.4f with %" PRIu64 " shuffles.\n",
           (double)*largest, bl_sim_total_counts().shuffles);
    return *largest;
}

static void round_by_adding(float x, float gain) {
    begin_step("4. Scale that to 7, and round by adding a magic number", 4);
    const float scaled = bl_mul_f32(x, gain);
    draw_row *row = draw_bits(&figure, bl_f32_bits(scaled), 32, "%.4f", (double)scaled);
    draw_note(row, "%.4f * %.3f", (double)x, (double)gain);
    row = draw_bits(&figure, bl_f32_bits(bl_add_f32(scaled, BL_MAGIC_F32)), 32, "+ %.0f",
                    (double)BL_MAGIC_F32);
    draw_field(row, 0, 4, DRAW_BLUE, "%" PRId32, bl_round_f32(scaled));
    draw_note(row, "read the low bits");
    show();
}

static int8_t *to_fixed(const float *matrix, float gain) {
    begin_step("5. Do the same to every value: fixed point", 5);
    static int8_t expected[N];
    int8_t *q = allocate(N);
    run(bl_cuda_to_fixed(q, matrix, N, BL_I8, gain, NULL));
    run(bl_to_fixed(expected, matrix, N, BL_I8, gain));
    require(memcmp(q, expected, N) == 0, "the kernel and the CPU rounded differently");
    draw_row *before = draw_boxes(&figure, SHOWN, 0, "float");
    draw_row *fixed = draw_boxes(&figure, SHOWN, 0, "integer");
    draw_row *after = draw_boxes(&figure, SHOWN, 0, "stands for");
    for (int i = 0; i < SHOWN; i++) {
        draw_box(before, i, "%7.4f", (double)matrix[i]);
        draw_box(fixed, i, "%d", q[i]);
        draw_field(fixed, i, 1, draw_nth_colour(i), "%s", "");
        draw_box(after, i, "%7.4f", (double)bl_fixed_to_f32(q[i], 1 / gain));
    }
    show();
    return q;
}

static void pack(const int8_t *q) {
    begin_step("6. Pack the integers, two to a byte", 1);
    const size_t size = bl_packed_size(N, bl_int(4));
    uint8_t *packed = allocate(size);
    run(bl_cuda_pack(packed, q, N, bl_int(4), NULL));
    for (int i = 0; i < N; i++)
        require(bl_ref_get(bl_ref_at(packed, i, bl_int(4))) == q[i], "packing changed a value");
    draw_elements(draw_memory(&figure, packed, SHOWN / 2, "packed"), SHOWN, bl_int(4));
    show();
    printf("  The matrix has gone from %zu bytes to %zu.\n", N * sizeof(float), size);
}

static void unpack_in_pairs(const int8_t *q) {
    begin_step("Or unpack eight at once, with a magic number in each half of a word", 9);
    uint32_t word, pairs[4];
    run(bl_pack(&word, q, 8, bl_int(4)));
    bl_u4_to_f16x2(pairs, bl_interleave_nibbles(word ^ 0x88888888), 8);
    for (int i = 0; i < 8; i++) {
        const float value = bl_f16_to_f32((uint16_t)(pairs[i / 2] >> i % 2 * 16));
        require(value == (float)q[i], "unpacking changed a value");
    }
    draw_row *row = draw_bits(&figure, pairs[0], 32, "two f16");
    for (int i = 0; i < 2; i++)
        draw_field(row, 16 * i, 16, draw_nth_colour(i), "%d", q[i]);
    show();
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The root mean square of the error, as a share of that of the exact product. */
static double relative_error(const float *y, const float *matrix, const float *x) {
    double error = 0;
    double size = 0;
    for (size_t row = 0; row < ROWS; row++) {
        double exact = 0;
        for (size_t col = 0; col < COLS; col++)
            exact += (double)matrix[row * COLS + col] * (double)x[col];
        error += ((double)y[row] - exact) * ((double)y[row] - exact);
        size += exact * exact;
    }
    return sqrt(error / size);
}

static void multiply(const float *matrix, const float *x, bl_format format, double error_allowed) {
    const size_t size = bl_encoded_size(N, format);
    void *weights = allocate(size);
    void *x_q8_0 = allocate(bl_encoded_size(COLS, BL_Q8_0));
    float *y = allocate(ROWS * sizeof *y);
    run(bl_cuda_encode(weights, matrix, N, format, NULL));
    run(bl_cuda_encode(x_q8_0, x, COLS, BL_Q8_0, NULL));
    run(bl_cuda_matvec(y, weights, format, x_q8_0, ROWS, COLS, NULL));
    const double error = relative_error(y, matrix, x);
    require(error < error_allowed, "the kernel's product is too far from the true one");

    // A simulator's speed means nothing, so time the same product on the CPU.
    enum { REPEATS = 2000 };
    const double start = seconds();
    for (int i = 0; i < REPEATS; i++)
        run(bl_matvec(y, weights, format, x_q8_0, ROWS, COLS));
    const double each = (seconds() - start) / (double)REPEATS;
    require(fabs(relative_error(y, matrix, x) - error) < 1e-4, "the CPU's product differs");
    printf("  %s: %.1f bits a weight, error %.1f%%, %.1f weights/ns on the CPU (%s)\n",
           bl_describe(format)->name, 8.0 * (double)size / (double)N, 100 * error,
           1e-9 * (double)N / each, bl_cpu_path());
}

static void multiply_batch(const float *matrix) {
    enum { BATCH = 8, VALUES = BATCH * COLS };
    begin_step("8 vectors at once: a tensor core's threads share out each tile of weights", 10);
    for (int r = 0; r < 2; r++) {
        draw_row *row = draw_boxes(&figure, 8, 4, "row %d", r);
        for (int word = 0; word < 8; word++) {
            const int lane = bl_mma_a_holder(r, 4 * word, 8).lane;
            draw_box(row, word, "%d", lane);
            draw_field(row, word, 1, draw_nth_colour(lane % 4), "%s", "");
        }
        draw_note(row, "%s", r ? "and so on, for 16 rows" : "the thread that holds each 4 weights");
    }
    show();

    void *weights = allocate(bl_encoded_size(N, BL_Q4_0));
    void *x_q8_0 = allocate(bl_encoded_size(VALUES, BL_Q8_0));
    float *y = allocate(sizeof *y * BATCH * ROWS);
    const float *x = generate(VALUES);
    run(bl_cuda_encode(weights, matrix, N, BL_Q4_0, NULL));
    run(bl_cuda_encode(x_q8_0, x, VALUES, BL_Q8_0, NULL));
    run(bl_cuda_matmul(y, weights, BL_Q4_0, x_q8_0, ROWS, COLS, BATCH, NULL));
    double worst = 0;
    for (size_t v = 0; v < BATCH; v++)
        worst = fmax(worst, relative_error(&y[v * ROWS], matrix, &x[v * COLS]));
    require(worst < 0.15, "the kernel's batch is too far from the true one");
    printf("  q4_0: error at most %.1f%% for any of the %d vectors\n", 100 * worst, BATCH);
}

int main(void) {
    printf("A tour of bitlane: a %d x %d matrix of floats, on its way to 4 bits each.\n"
           "The kernels are real CUDA, running on the simulator.\n",
           ROWS, COLS);
    const float *matrix = load(generate(N));
    lyse(matrix[0]);
    const float gain = 7 / find_largest(matrix);
    round_by_adding(matrix[0], gain);
    const int8_t *q = to_fixed(matrix, gain);
    pack(q);

    begin_step("All six at once, with a scale for each 32 weights: matrix x vector", 7);
    const float *x = generate(COLS);
    multiply(matrix, x, BL_Q4_0, 0.15);
    multiply(matrix, x, BL_Q8_0, 0.015);
    unpack_in_pairs(q);
    multiply_batch(matrix);
    return 0;
}
