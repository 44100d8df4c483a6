/* This chapter's part of the lookup page. */
#include <example.h>
#include <weights.h>

/* Recipe: Find the lane, register and bits that hold an element of an mma fragment
 * Valid: A of `m16n8k32`, with 8 bits, or of `m16n8k16`, with 16. B and C have functions like it.
 * CUDA: the PTX ISA's "Matrix Fragments" sections. A `wmma::fragment` does not tell.
 * See: mma-layout */
//! [mma-holder]
#include <bitlane/mma.h>

typedef struct place {
    int lane, word, first_bit;
} place;

place place_in_a(int row, int col, int bits) { // 9, 26 and 8 give lane 6, word 3, bit 16.
    const bl_mma_holder holder = bl_mma_a_holder(row, col, bits);
    const place found = {holder.lane, holder.index * bits / 32, holder.index * bits % 32};
    return found;
}
//! [mma-holder]

/* Recipe: Multiply a Q4_0 matrix by a batch of vectors
 * Valid: a multiple of 32 columns. The vectors lie one after another, and so do their results.
 * `scratch` has room for `bl_encoded_size(batch * cols, BL_Q8_0)` bytes. On the GPU, call
 * bl_cuda_encode() and bl_cuda_matmul().
 * See: mma-library */
//! [matmul-q4-0]
#include <bitlane/array.h>

bl_status multiply_batch(float *y, const void *matrix, const float *x, void *scratch, size_t rows,
                         size_t cols, size_t batch) {
    const bl_status status = bl_encode(scratch, x, batch * cols, BL_Q8_0);
    return status != BL_OK ? status : bl_matmul(y, matrix, BL_Q4_0, scratch, rows, cols, batch);
}
//! [matmul-q4-0]

int main(void) {
    const place found = place_in_a(9, 26, 8);
    EXPECT(found.lane == 6 && found.word == 3 && found.first_bit == 16);

    enum { ROWS = 5, COLS = 64, BATCH = 3, SIZE = ROWS * COLS, RESULTS = ROWS * BATCH };
    const float *const weights = example_weights(false), *const x = weights + SIZE;
    void *const matrix = example_memory(NULL, bl_encoded_size(SIZE, BL_Q4_0));
    void *const scratch = example_memory(NULL, bl_encoded_size((size_t)BATCH * COLS, BL_Q8_0));
    float y[RESULTS], exact[RESULTS] = {0};
    EXPECT(bl_encode(matrix, weights, SIZE, BL_Q4_0) == BL_OK);
    EXPECT(multiply_batch(y, matrix, x, scratch, ROWS, COLS, BATCH) == BL_OK);
    for (int i = 0; i < RESULTS; i++)
        for (int k = 0; k < COLS; k++)
            exact[i] += weights[i % ROWS * COLS + k] * x[i / ROWS * COLS + k];
    EXPECT(error_percent(y, exact, RESULTS) < 15);
    return 0;
}
