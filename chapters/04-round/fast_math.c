/* What fast math does to the magic number. That is the compiler's choice, so this prints the
 * unguarded answers and expects nothing of them. */
// Compile with: -O2 -ffast-math
#include <bitlane/round.h>
#include <example.h>

//! [folded]
static float unguarded(float x) {
    return (x + BL_MAGIC_F32) - BL_MAGIC_F32;
}

static float guarded(float x) {
    return bl_add_f32(bl_add_f32(x, BL_MAGIC_F32), -BL_MAGIC_F32);
}
//! [folded]

//! [merged]
static int32_t round_unguarded(float x) {
    return (int32_t)(bl_f32_bits(x + BL_MAGIC_F32) - bl_f32_bits(BL_MAGIC_F32));
}
//! [merged]

int main(void) {
    // Inputs that the compiler cannot know, as in a real program.
    volatile float inputs[] = {3.7f, 2.375f};

    example_part("folded");
    printf("unguarded(3.7) = %g\n", unguarded(inputs[0]));
    printf("guarded(3.7)   = %g\n", guarded(inputs[0]));
    EXPECT(guarded(inputs[0]) == 4);

    example_part("merged");
    printf("with x = 2.375, round_unguarded(x + 0.25f) = %d\n", round_unguarded(inputs[1] + 0.25f));
    printf("with x = 2.375, bl_round_f32(x + 0.25f)    = %d\n", bl_round_f32(inputs[1] + 0.25f));
    EXPECT(bl_round_f32(inputs[1] + 0.25f) == 3);
    return 0;
}
