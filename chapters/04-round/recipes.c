/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <example.h>

/* Recipe: Round a float to the nearest integer without a conversion instruction
 * Valid: from -4194304 to 4194304. Ties go to even, on host and device, even under fast math.
 * See: round-idea */
static void round_float(void) {
    //! [round-float]
    const int32_t a = bl_round_f32(-2.75f); // -3
    const int32_t b = bl_round_f32(2.5f);   // 2
    //! [round-float]
    EXPECT(a == -3 && b == 2);
}

/* Recipe: Round a double, or a large float, to an integer
 * Valid: wherever the result fits an `int32_t`. Ties go to even.
 * See: round-implementation */
static void round_large(void) {
    //! [round-large]
    const int32_t a = bl_round_f64(2000000000.5);        // 2000000000
    const int32_t b = bl_round_hardware_f32(5000001.5f); // 5000002
    //! [round-large]
    EXPECT(a == 2000000000 && b == 5000002);
}

/* Recipe: Scale and round with the same result on CPU and GPU
 * Valid: while the product lies from -4194304 to 4194304, under any compiler flags.
 * See: round-pitfalls */
static void scale_and_round(void) {
    //! [scale-and-round]
    const int32_t q = bl_round_f32(bl_mul_f32(0.1f, 25)); // 2; a fused multiply-add gives 3
    //! [scale-and-round]
    EXPECT(q == 2);
}

/* Recipe: Turn an integer into a float without a conversion instruction
 * Valid: from -4194304 to 4194304. bl_int_to_f64() takes every `int32_t`.
 * See: round-implementation */
static void int_to_float(void) {
    //! [int-to-float]
    const float x = bl_int_to_f32(-3); // -3.0
    //! [int-to-float]
    EXPECT(x == -3.0f);
}

/* Recipe: Round halves away from zero, as roundf does
 * Valid: for magnitudes below 4194304.
 * See: round-implementation */
static void round_away(void) {
    //! [round-away]
    const int32_t a = bl_round_away_f32(2.5f);  // 3
    const int32_t b = bl_round_away_f32(-2.5f); // -3
    //! [round-away]
    EXPECT(a == 3 && b == -3);
}

/* Recipe: Round at random, so that small updates are not lost
 * Valid: for magnitudes below 2147483648. Give each call 32 fresh random bits.
 * See: round-implementation */
static void round_stochastic(void) {
    //! [round-stochastic]
    const int32_t usually = bl_round_stochastic_f32(2.25f, 0xBFFFFFFF);   // 2, three times in four
    const int32_t sometimes = bl_round_stochastic_f32(2.25f, 0xC0000000); // 3, from here up
    //! [round-stochastic]
    EXPECT(usually == 2 && sometimes == 3);
}

int main(void) {
    round_float();
    round_large();
    scale_and_round();
    int_to_float();
    round_away();
    round_stochastic();
    return 0;
}
