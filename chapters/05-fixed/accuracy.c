/* What fixed point keeps, and what it loses. */
#include <bitlane/bitlane.h>
#include <example.h>
#include <math.h>
#include <weights.h>

static void obvious(void) {
    example_part("obvious");
    const float samples[] = {0.5f, 1.0f, 1.01f, -1.02f};
    for (int i = 0; i < 4; i++) {
        const float x = samples[i];
        //! [obvious]
        const int8_t q = (int8_t)bl_round_f32(bl_mul_f32(x, 127));
        const float back = (float)q / 127;
        //! [obvious]
        printf("%5.2f is stored as %4d, and comes back as %6.3f\n", x, q, back);
        EXPECT((back * x < 0) == (i >= 2));
    }
}

static void gains(void) {
    static uint8_t q[WEIGHTS];
    static float back[WEIGHTS];
    const float *weights = example_weights(false);
    const int percents[] = {200, 100, 85, 70, 55, 40, 25};
    int best[2] = {0, 0};
    double least[2] = {100, 100};
    float largest;
    EXPECT(bl_absmax_f32(&largest, weights, WEIGHTS) == BL_OK);
    example_part("gains");
    puts("top of the range       int8    int4");
    for (int i = 0; i < 7; i++) {
        printf("%3d%% of the largest", percents[i]);
        for (int narrow = 0; narrow < 2; narrow++) {
            const bl_format format = narrow ? BL_I4 : BL_I8;
            const float gain = (narrow ? 7.0f : 127.0f) / (largest * (float)percents[i] / 100);
            EXPECT(bl_to_fixed(q, weights, WEIGHTS, format, gain) == BL_OK);
            EXPECT(bl_from_fixed(back, q, WEIGHTS, format, 1 / gain) == BL_OK);
            const double error = error_percent(back, weights, WEIGHTS);
            printf(" %6.1f%%", error);
            if (error < least[narrow]) {
                least[narrow] = error;
                best[narrow] = percents[i];
            }
        }
        putchar('\n');
    }
    EXPECT(best[0] >= 85 && best[0] <= 100 && best[1] == 55);
}

static void round_trip(void) {
    example_part("round_trip");
    for (int bits = 8; bits <= 16; bits += 8) {
        const bl_range range = bl_symmetric(bl_int_range(bits));
        int unlike_division = 0;
        int returned = 0;
        for (int32_t q = range.min; q <= range.max; q++) {
            const float x = bl_normalized_to_f32(q, range);
            unlike_division += x != bl_div_f32((float)q, (float)range.max);
            returned += bl_normalized_from_f32(x, range) == q;
        }
        printf("int%-2d: %5d integers, %4d differ from q / max, %5d come back unchanged\n", bits,
               2 * range.max + 1, unlike_division, returned);
        EXPECT(unlike_division > 0 && returned == 2 * range.max + 1);
        EXPECT(bl_normalized_to_f32(range.max, range) == 1);
    }
}

int main(void) {
    obvious();
    gains();
    round_trip();
    return 0;
}
