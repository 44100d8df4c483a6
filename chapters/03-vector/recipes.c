/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <example.h>

/* Recipe: Load and store four floats with one instruction each
 * Valid: a size of 1, 2, 4, 8, 16 or 32 bytes, at an address that is a multiple of it.
 * See: vector-implementation */
static void four_floats(void) {
    //! [four-floats]
    _Alignas(16) float array[4] = {1, 2, 3, 4};
    float x[4];
    bl_vector_load(x, array, sizeof x);
    for (int j = 0; j < 4; j++)
        x[j] *= 2;
    bl_vector_store(array, x, sizeof x);
    //! [four-floats]
    EXPECT(array[0] == 2 && array[3] == 8);
}

/* Recipe: Load 16 bytes from a pointer that may be misaligned
 * Valid: any address and any constant size. No byte outside the range is read.
 * See: vector-implementation */
static void load_misaligned(void) {
    //! [load-misaligned]
    const char text[] = "-sixteen bytes...";
    uint32_t words[BL_WORDS(16)];
    bl_load_words(words, text + 1, 16); // bl_store_words() goes the other way
    //! [load-misaligned]
    EXPECT(memcmp(words, text + 1, 16) == 0);
}

/* Recipe: Check a pointer before treating it as a pointer to vectors
 * Valid: any pointer, and a size that is a power of two.
 * See: vector-implementation */
static void checked_cast(void) {
    //! [checked-cast]
    _Alignas(16) float array[8] = {0};
    const bl_vec128 *whole = bl_vector_cast(array, 16);     // array
    const bl_vec128 *slice = bl_vector_cast(array + 1, 16); // NULL
    //! [checked-cast]
    EXPECT(whole == (void *)array && slice == NULL);
}

/* Recipe: Cut an array into a head, an aligned body and a tail
 * Valid: any address and size, 0 included. The width is a power of two. All are in bytes.
 * See: vector-idea */
static void split(void) {
    //! [head-body-tail]
    _Alignas(16) float array[16] = {0};
    const bl_split split = bl_split_for(array + 1, 13 * sizeof(float), 16);
    // split.head is 12, split.body is 32 and split.tail is 8
    //! [head-body-tail]
    EXPECT(split.head == 12 && split.body == 32 && split.tail == 8);
}

/* Recipe: Find the widest access that suits every row of a matrix
 * Valid: any address, and any distance between rows. The answer is 1 to 16 bytes.
 * See: vector-pitfalls */
static void widest_for_rows(void) {
    //! [widest-for-rows]
    _Alignas(16) float matrix[4][6] = {{0}};
    const size_t width = bl_widest_access(matrix, sizeof matrix[0]); // 8
    //! [widest-for-rows]
    EXPECT(width == 8);
}

/* Recipe: Make a misaligned word from two aligned ones
 * Valid: an offset of 0 to 3 bytes. Both aligned words must be yours to read.
 * See: vector-implementation */
static void funnel(void) {
    //! [misaligned-word]
    const uint32_t aligned[2] = {0x33221100, 0x77665544};
    const uint32_t at_byte_1 = bl_funnel(aligned[0], aligned[1], 1); // 0x44332211
    //! [misaligned-word]
    EXPECT(at_byte_1 == 0x44332211);
}

int main(void) {
    four_floats();
    load_misaligned();
    checked_cast();
    split();
    widest_for_rows();
    funnel();
    return 0;
}
