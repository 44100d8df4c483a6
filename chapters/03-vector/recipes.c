/* This chapter's part of the lookup page. */
#include <example.h>

/* Recipe: Load and store four floats with one instruction each
 * Valid: a size of 1, 2, 4, 8, 16 or 32 bytes, at an address that is a multiple of it.
 * CUDA: a load and a store of a `float4`. `__ldg` is bl_vector_load_readonly().
 * See: vector-implementation */
//! [four-floats]
#include <bitlane/vector.h>

_Alignas(16) float four[4] = {1, 2, 3, 4};

void double_four(void) {
    float x[4];
    bl_vector_load(x, four, sizeof x);
    for (int j = 0; j < 4; j++)
        x[j] *= 2;
    bl_vector_store(four, x, sizeof x);
}
//! [four-floats]

/* Recipe: Load 64 bytes, or any other multiple of 16, in vectors
 * Valid: any constant size that is a multiple of 16, at an address that is one too.
 * CUDA: a loop over `float4`.
 * See: vector-implementation */
//! [sixteen-floats]
#include <bitlane/vector.h>

float sum_of_sixteen(const float *aligned) {
    uint32_t words[16];
    bl_load_words_by(words, aligned, sizeof words, 16); // bl_store_words_by() goes the other way
    float sum = 0;
    for (int j = 0; j < 16; j++)
        sum += bl_f32_from_bits(words[j]);
    return sum;
}
//! [sixteen-floats]

/* Recipe: Load 16 bytes from a pointer that may be misaligned
 * Valid: any address and any constant size. No byte outside the range is read.
 * See: vector-implementation */
//! [load-misaligned]
#include <bitlane/vector.h>

void load_16_bytes(uint32_t words[4], const void *anywhere) {
    bl_load_words(words, anywhere, 16); // bl_store_words() goes the other way
}
//! [load-misaligned]

/* Recipe: Check a pointer before treating it as a pointer to vectors
 * Valid: any pointer, and a size that is a power of two.
 * CUDA: `reinterpret_cast<float4 *>`, which checks nothing.
 * See: vector-implementation */
//! [checked-cast]
#include <bitlane/vector.h>

bl_vec128 *as_vectors(float *array) {
    return (bl_vec128 *)bl_vector_cast(array, 16); // NULL, unless it is 16-byte aligned
}
//! [checked-cast]

/* Recipe: Cut an array into a head, an aligned body and a tail
 * Valid: any address and size, 0 included. The width is a power of two. All are in bytes.
 * See: vector-idea */
//! [head-body-tail]
#include <bitlane/vector.h>

// For 13 floats at address 4, .head is 12, .body is 32 and .tail is 8.
bl_split split_floats(const float *array, size_t n) {
    return bl_split_for(array, n * sizeof *array, 16);
}
//! [head-body-tail]

/* Recipe: Find the widest access that suits every row of a matrix
 * Valid: any address, and any distance between rows. The answer is 1 to 16 bytes.
 * CUDA: `cudaMallocPitch` pads the rows, so that each is aligned.
 * See: vector-pitfalls */
//! [widest-for-rows]
#include <bitlane/vector.h>

size_t widest_for_rows(const float *matrix, size_t columns) {
    return bl_widest_access(matrix, columns * sizeof *matrix); // 6 columns allow 8 bytes at most
}
//! [widest-for-rows]

/* Recipe: Make a misaligned word from two aligned ones
 * Valid: an offset of 0 to 3 bytes. Both aligned words must be yours to read.
 * CUDA: `__funnelshift_r(low, high, 8 * offset)`.
 * See: vector-implementation */
//! [misaligned-word]
#include <bitlane/vector.h>

uint32_t word_at(const uint32_t *aligned, unsigned offset) {
    return bl_funnel(aligned[0], aligned[1], offset); // 0x33221100, 0x77665544, 1 gives 0x44332211
}
//! [misaligned-word]

int main(void) {
    double_four();
    EXPECT(four[0] == 2 && four[3] == 8);

    const char text[] = "-sixteen bytes...";
    uint32_t words[4];
    load_16_bytes(words, text + 1);
    EXPECT(memcmp(words, text + 1, 16) == 0);

    _Alignas(16) float array[16] = {1, [5] = 2, [15] = 4};
    EXPECT(sum_of_sixteen(array) == 7);
    EXPECT(as_vectors(array) == (void *)array && as_vectors(array + 1) == NULL);
    const bl_split split = split_floats(array + 1, 13);
    EXPECT(split.head == 12 && split.body == 32 && split.tail == 8);
    EXPECT(widest_for_rows(array, 6) == 8);
    EXPECT(word_at((const uint32_t[]){0x33221100, 0x77665544}, 1) == 0x44332211);
    return 0;
}
