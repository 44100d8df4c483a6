/* The chapter's bit diagrams, and the values that it works by hand. */
#include <bitlane/lyse.h>
#include <example.h>

static draw_figure figure;

//! [pixel]
typedef struct pixel {
    uint16_t red, green, blue;
} pixel;
//! [pixel]

static const char *const channels[] = {"red", "green", "blue"};
static const draw_colour tints[] = {DRAW_ORANGE, DRAW_GREEN, DRAW_BLUE};

static void pixel_words(void) {
    example_part("use");
    //! [use]
    const pixel sent = {0x1234, 0x5678, 0x9ABC};
    uint32_t words[BL_WORDS(sizeof sent)];
    bl_lyse(words, &sent, sizeof sent);

    pixel received;
    bl_fuse(&received, words, sizeof received);
    //! [use]
    printf("words: 0x%08x 0x%08x\n", words[0], words[1]);
    printf("received: red 0x%x, green 0x%x, blue 0x%x\n", received.red, received.green,
           received.blue);
    EXPECT(words[0] == 0x56781234 && words[1] == 0x9ABC);
    EXPECT(memcmp(&received, &sent, sizeof sent) == 0);
    example_part("figures");

    draw_begin(&figure, "A pixel's six bytes, 34 12 78 56 bc 9a, become two words. Word 0 is "
                        "0x56781234: green and red. Word 1 is 0x00009abc: padding and blue.");
    draw_row *bytes = draw_hex(&figure, &sent, sizeof sent, "bytes");
    draw_row *rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = draw_bits(&figure, words[i], 32, "word %d", i);
        draw_note(rows[i], "0x%08x", words[i]);
    }
    for (int i = 0; i < 3; i++) {
        draw_field(bytes, 2 * i, 2, tints[i], "%s", channels[i]);
        draw_field(rows[i / 2], i % 2 * 16, 16, tints[i], "%s", channels[i]);
    }
    draw_field(rows[1], 16, 16, DRAW_GREY, "zeros");
    example_figure("pixel", &figure);
}

static void double_words(void) {
    const double x = 16777217.25;
    uint32_t words[BL_WORDS(sizeof x)];
    bl_lyse(words, &x, sizeof x);
    draw_begin(&figure, "The double 16777217.25 as two words. Word 0 is the low 32 bits of the "
                        "mantissa. Word 1 has the sign, the exponent and the other 20.");
    draw_row *row = draw_bits(&figure, words[0], 32, "word 0");
    draw_field(row, 0, 32, DRAW_BLUE, "the rest of the mantissa");
    draw_note(row, "0x%08x", words[0]);
    row = draw_bits(&figure, words[1], 32, "word 1");
    draw_float_fields(row, 11, 20);
    draw_note(row, "0x%08x", words[1]);
    example_figure("double", &figure);
}

static void word_size(void) {
    const size_t size = 24;
    const size_t alignment = 4;
    const size_t all = size | alignment | 16;
    const size_t values[] = {size, alignment, 16, all, ~all + 1, bl_word_size(size, alignment)};
    const char *const labels[] = {"size", "alignment", "limit", "all", "~all + 1", "word size"};
    draw_begin(&figure, "24, 4 and 16, ORed together, give 28, whose lowest set bit is worth 4. "
                        "That is the only bit that 28 and -28 have in common.");
    for (int i = 0; i < 6; i++) {
        draw_row *row = draw_bits(&figure, values[i], 8, "%s", labels[i]);
        draw_field(row, __builtin_ctzll(values[i]), 1, i < 3 ? DRAW_ORANGE : DRAW_BLUE, "%s", "");
        draw_note(row, "= %d", (int)values[i]);
    }
    EXPECT(bl_word_size(size, alignment) == 4);
    example_figure("word-size", &figure);
}

static void print_word_size(const char *type, size_t size, size_t alignment) {
    const size_t word = bl_word_size(size, alignment);
    printf("%-10s %4zu %10zu %9zu x %zu\n", type, size, alignment, bl_word_count(size, word), word);
}

static void word_sizes(void) {
    example_part("word_sizes");
    printf("type       size  alignment  accesses x bytes\n");
    print_word_size("pixel", sizeof(pixel), _Alignof(pixel));
    print_word_size("char[16]", sizeof(char[16]), _Alignof(char[16]));
    print_word_size("float[4]", sizeof(float[4]), _Alignof(float[4]));
    print_word_size("float[6]", sizeof(float[6]), _Alignof(float[6]));
    print_word_size("double[2]", sizeof(double[2]), _Alignof(double[2]));
    example_part("figures");
}

int main(void) {
    pixel_words();
    double_words();
    word_size();
    word_sizes();
    return 0;
}
