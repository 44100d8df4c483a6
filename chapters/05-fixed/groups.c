/* A scale for each group: what it stores, and what it gains. */
#include <bitlane/bitlane.h>
#include <example.h>
#include <weights.h>

static draw_figure figure;

static void two_groups(void) {
    enum { N = 6 };
    const float x[N] = {0.2f, -0.7f, 0.4f, 3, 14, -8};
    draw_begin(&figure, "Six values go into int4. With one scale of 2, the first three all become "
                        "0. With a scale of 0.1 for those three, they become 2, -7 and 4.");
    draw_row *row = draw_boxes(&figure, N, 1, "x");
    for (int i = 0; i < N; i++)
        draw_box(row, i, "%g", x[i]);
    for (int group = N; group >= N / 2; group /= 2) {
        uint8_t codes[N / 2];
        int8_t q[N];
        float scales[2];
        EXPECT(bl_encode_scaled(codes, scales, x, BL_REAL_F32, N, (size_t)group, BL_I4) == BL_OK);
        EXPECT(bl_unpack(q, codes, N, bl_int(4)) == BL_OK);
        EXPECT(memcmp(q, group == N ? "\0\0\0\2\7\xfc" : "\2\xf9\4\2\7\xfc", N) == 0);
        row = draw_boxes(&figure, N, 1, "groups of %d", group);
        for (int i = 0; i < N; i++)
            draw_box(row, i, "%d", q[i]);
        for (int i = 0; i < N / group; i++)
            draw_field(row, i * group, group, i ? DRAW_GREEN : DRAW_BLUE, "scale %g", scales[i]);
    }
    example_figure("groups", &figure);
}

static double error_in_groups(size_t group, bl_format format) {
    static uint8_t codes[WEIGHTS];
    static float scales[WEIGHTS], back[WEIGHTS];
    const float *x = example_weights(true);
    const size_t n = WEIGHTS / group * group;
    EXPECT(bl_encode_scaled(codes, scales, x, BL_REAL_F32, n, group, format) == BL_OK);
    EXPECT(bl_decode_scaled(back, BL_REAL_F32, codes, scales, n, group, format) == BL_OK);
    return error_percent(back, x, n);
}

static void lengths(void) {
    const size_t groups[] = {WEIGHTS, 4096, 128, 24};
    example_part("lengths");
    puts("group  extra bits   int8   int4   e4m3");
    for (int i = 0; i < 4; i++)
        printf("%5zu  %10.3f %5.1f%% %5.1f%% %5.1f%%\n", groups[i], 32.0 / (double)groups[i],
               error_in_groups(groups[i], BL_I8), error_in_groups(groups[i], BL_I4),
               error_in_groups(groups[i], BL_E4M3));
    EXPECT(error_in_groups(128, BL_I8) < error_in_groups(WEIGHTS, BL_I8) / 2);
    EXPECT(error_in_groups(128, BL_E4M3) > error_in_groups(WEIGHTS, BL_E4M3) / 2);
}

int main(void) {
    two_groups();
    lengths();
    return 0;
}
