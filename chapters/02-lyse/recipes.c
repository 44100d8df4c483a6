/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <example.h>

/* Recipe: Get the bits of a float, or a float from its bits
 * Valid: every float and every word. bl_f64_bits() and bl_f64_from_bits() do the same for doubles.
 * See: lyse-implementation */
static void float_bits(void) {
    //! [float-bits]
    const uint32_t bits = bl_f32_bits(1.5f);                   // 0x3FC00000
    const float negated = bl_f32_from_bits(bits ^ 0x80000000); // -1.5
    //! [float-bits]
    EXPECT(bits == 0x3FC00000 && negated == -1.5f);
}

/* Recipe: Split a double into its low and high words
 * Valid: every double. Negative zero and the bits of a NaN survive.
 * See: lyse-idea */
static void split_double(void) {
    //! [split-double]
    const double x = 16777217.25;
    uint32_t words[2];
    bl_lyse(words, &x, sizeof x); // low 0x14000000, high 0x41700000
    //! [split-double]
    EXPECT(words[0] == 0x14000000 && words[1] == 0x41700000);
}

/* Recipe: Turn any struct into 32-bit words, and back
 * Valid: any size and alignment. In a kernel, lyse a local variable and not global memory.
 * See: lyse-implementation */
static void struct_words(void) {
    //! [struct-words]
    struct pixel {
        uint16_t red, green, blue;
    } sent = {1, 2, 3}, received;
    uint32_t words[BL_WORDS(sizeof sent)];
    bl_lyse(words, &sent, sizeof sent);
    bl_fuse(&received, words, sizeof received);
    //! [struct-words]
    EXPECT(words[1] == 3 && memcmp(&received, &sent, sizeof sent) == 0);
}

/* Recipe: Read a float from any offset in a byte buffer
 * Valid: any address, for little-endian data. A GPU reads global memory this way a byte at a time.
 * See: lyse-obvious */
static void read_unaligned(void) {
    //! [float-from-bytes]
    const uint8_t packet[] = {0x07, 0x00, 0x00, 0xC0, 0x3F};
    float x;
    bl_fuse_as(&x, packet + 1, sizeof x); // 1.5
    //! [float-from-bytes]
    EXPECT(x == 1.5f);
}

/* Recipe: Lyse into words of another size
 * Valid: any word size but 0. The last word is padded with zeros.
 * See: lyse-implementation */
static void lyse_as(void) {
    //! [lyse-as]
    const float position[3] = {1, 2, 3};
    uint64_t words[2]; // bl_word_count(sizeof position, 8)
    bl_lyse_as(words, sizeof words[0], position, sizeof position);
    //! [lyse-as]
    EXPECT(bl_word_count(sizeof position, 8) == 2 && words[1] == bl_f32_bits(3));
}

/* Recipe: Find the widest word in which a type can be read from memory
 * Valid: every type. The answer is 1, 2, 4, 8 or 16 bytes.
 * See: lyse-implementation */
static void word_size(void) {
    //! [word-size]
    typedef struct {
        double re, im;
    } complex;
    const size_t word = bl_word_size(sizeof(complex), _Alignof(complex)); // 8
    const size_t count = bl_word_count(sizeof(complex), word);            // 2
    //! [word-size]
    EXPECT(word == 8 && count == 2);
}

int main(void) {
    float_bits();
    split_double();
    struct_words();
    read_unaligned();
    lyse_as();
    word_size();
    return 0;
}
