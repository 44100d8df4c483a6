/* The chapter's questions. The book folds away what each prints. */
#include <bitlane/bitlane.h>
#include <example.h>

static void permute(void) {
    example_part("permute");
    //! [permute]
    const uint32_t word = bl_permute_bytes(0x11F07F22, 0, 0xA291);
    printf("0x%08x\n", word);
    //! [permute]
    EXPECT(word == 0xFFF0007F);
}

static void logic(void) {
    example_part("logic");
    //! [logic]
    const uint32_t word = bl_logic3(0xFF00, 0x0FF0, 0x1234, 0x3C);
    printf("0x%04x\n", word);
    //! [logic]
    EXPECT(word == 0xF0F0);
}

static void magic(void) {
    example_part("magic");
    //! [magic]
    const float a = bl_f16_to_f32(0x6400 | 0x0030);
    const float b = bl_f16_to_f32(0x5400 | 0x0030);
    printf("%g %g\n", a, b);
    //! [magic]
    EXPECT(a == 1072 && b == 67);
}

int main(void) {
    permute();
    logic();
    magic();
    return 0;
}
