/* The first things that one tries, and where they stop. */
#include <example.h>
#include <math.h>

static void drift(void) {
    example_part("drift");
    // A million values, spread evenly from 0 to 100 in steps of a quarter.
    double exact = 0;
    long cut = 0;
    long half_up = 0;
    long even = 0;
    for (int i = 0; i < 1000000; i++) {
        const float x = (float)(i % 400) / 4;
        exact += x;
        cut += (long)x;
        half_up += lroundf(x);
        even += lrintf(x);
    }
    printf("the true sum             %.0f\n", exact);
    printf("dropping the fraction    %ld  %+7.0f\n", cut, (double)cut - exact);
    printf("nearest, ties upward     %ld  %+7.0f\n", half_up, (double)half_up - exact);
    printf("nearest, ties to even    %ld  %+7.0f\n", even, (double)even - exact);
    EXPECT(cut < even && half_up > even && (double)even == exact);
}

// NOLINTBEGIN(bugprone-incorrect-roundings): they are the lesson.
//! [tries]
static int cast(float x) {
    return (int)x;
}

static int add_half(float x) {
    return (int)(x + 0.5f);
}

static int floor_half(float x) {
    return (int)floorf(x + 0.5f);
}
//! [tries]
// NOLINTEND(bugprone-incorrect-roundings)

static void print_answer(long answer, long right) {
    printf(" %9ld%s", answer, answer == right ? "  " : " !");
}

static void tries(void) {
    example_part("tries");
    const float inputs[] = {2.75f, -2.75f, 2.5f, 0.49999997f, 8388609.0f};
    printf("         x      cast    add_half  floor_half       right\n");
    for (int i = 0; i < 5; i++) {
        const float x = inputs[i];
        printf("%10.8g", x);
        print_answer(cast(x), lrintf(x));
        print_answer(add_half(x), lrintf(x));
        print_answer(floor_half(x), lrintf(x));
        printf(" %9ld\n", lrintf(x));
    }
    EXPECT(add_half(-2.75f) == -2 && floor_half(0.49999997f) == 1);
    EXPECT(floor_half(8388609.0f) == 8388610);
}

int main(void) {
    drift();
    tries();
    return 0;
}
