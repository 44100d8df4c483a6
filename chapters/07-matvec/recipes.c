/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <bitlane/cuda.h>
#include <example.h>
#include <math.h>

/* Recipe: Convert between float and f16 or bf16, with no half type
 * Valid: every float. Ties go to even, and overflow gives infinity.
 * See: matvec-half */
static void halves(void) {
    //! [half-floats]
    const uint16_t f16 = bl_f16_from_f32(0.1f);   // 0x2E66
    const uint16_t bf16 = bl_bf16_from_f32(0.1f); // 0x3DCD
    const float x = bl_f16_to_f32(f16);           // 0.099975586
    //! [half-floats]
    EXPECT(f16 == 0x2E66 && bf16 == 0x3DCD && x == 0.099975586f);
}

/* Recipe: Convert to f16 without ever making an infinity
 * Valid: every float. Anything too large becomes 65504, with its sign.
 * See: matvec-half */
static void saturate(void) {
    //! [f16-saturate]
    const uint16_t half = bl_f16_saturate_f32(1e6f); // 0x7BFF
    //! [f16-saturate]
    EXPECT(half == 0x7BFF);
}

/* Recipe: Shift an integer right, rounding to nearest
 * Valid: values below 2^31, and shifts from 1 to 31. Ties go to even.
 * See: matvec-half */
static void shift(void) {
    //! [shift-to-even]
    const uint32_t quarter = bl_shift_to_even(11, 2); // 2.75 gives 3
    //! [shift-to-even]
    EXPECT(quarter == 3);
}

/* Recipe: Quantise weights to ggml's Q4_0 or Q8_0, and back
 * Valid: a multiple of 32 values. The bytes are those of ggml's reference code.
 * See: matvec-encoding */
static void quantize(void) {
    float weights[64] = {-2, 0.8f};
    //! [encode-q4-0]
    bl_q4_0 blocks[64 / BL_BLOCK]; // bl_encoded_size(64, BL_Q4_0) bytes
    bl_status status = bl_encode(blocks, weights, 64, BL_Q4_0);
    if (status == BL_OK)
        status = bl_decode(weights, blocks, 64, BL_Q4_0);
    //! [encode-q4-0]
    EXPECT(status == BL_OK && weights[0] == -2 && weights[1] == 0.75f);
}

/* Recipe: Read one weight out of a Q4_0 array
 * Valid: any index inside the array, at any address.
 * See: matvec-pairs */
static void one_weight(void) {
    const float weights[64] = {[32] = -2, [48] = 1.25f};
    const size_t i = 48;
    bl_q4_0 blocks[2];
    EXPECT(bl_encode(blocks, weights, 64, BL_Q4_0) == BL_OK);
    //! [read-q4-0]
    const bl_q4_0 *block = &blocks[i / BL_BLOCK];
    const int steps = bl_block_nibble(block->q, (int)(i % BL_BLOCK)) - 8;
    const float weight = bl_fixed_to_f32(steps, bl_block_step(block->scale));
    //! [read-q4-0]
    EXPECT(weight == 1.25f);
}

enum { ROWS = 2, COLS = 64 };

/* Recipe: Multiply a 4-bit matrix by a vector of floats
 * Valid: `COLS` is a multiple of 32, and the matrix's rows follow one another with no gap.
 * See: matvec-dot */
static void on_cpu(float *y, const void *matrix, const float *x) {
    //! [matvec-cpu]
    bl_q8_0 blocks[COLS / BL_BLOCK];
    bl_status status = bl_encode(blocks, x, COLS, BL_Q8_0);
    if (status == BL_OK)
        status = bl_matvec(y, matrix, BL_Q4_0, blocks, ROWS, COLS);
    //! [matvec-cpu]
    EXPECT(status == BL_OK);
}

/* Recipe: Multiply a 4-bit matrix by a vector on the GPU, from plain C
 * Valid: device pointers. `blocks` has `bl_encoded_size(COLS, BL_Q8_0)` bytes. Neither call waits.
 * See: matvec-library */
static void on_gpu(float *y, const void *matrix, const float *x, void *blocks, bl_stream stream) {
    //! [matvec-gpu]
    bl_status status = bl_cuda_encode(blocks, x, COLS, BL_Q8_0, stream);
    if (status == BL_OK)
        status = bl_cuda_matvec(y, matrix, BL_Q4_0, blocks, ROWS, COLS, stream);
    //! [matvec-gpu]
    EXPECT(status == BL_OK);
}

static void products(void) {
    const float weights[ROWS * COLS] = {[0] = -8, [1] = 3, [COLS + 40] = 2};
    const float x[COLS] = {[0] = 127, [1] = 2, [40] = -127};
    void *matrix = example_memory(NULL, bl_encoded_size((size_t)ROWS * COLS, BL_Q4_0));
    float *y = example_memory(NULL, ROWS * sizeof *y);
    EXPECT(bl_encode(matrix, weights, (size_t)ROWS * COLS, BL_Q4_0) == BL_OK);
    on_cpu(y, matrix, x);
    EXPECT(y[0] == -1010 && y[1] == -254);
    y[0] = y[1] = NAN;
    on_gpu(y, matrix, example_memory(x, sizeof x),
           example_memory(NULL, bl_encoded_size(COLS, BL_Q8_0)), NULL);
    EXPECT(y[0] == -1010 && y[1] == -254);
}

int main(void) {
    halves();
    saturate();
    shift();
    quantize();
    one_weight();
    products();
    return 0;
}
