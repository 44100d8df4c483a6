#include "given.h"

#include <lab/kit/device.h>

enum { MOST_LEAVES = 3 };

static bl_sim_counts check(size_t n) {
    point cloud[32 * MOST_LEAVES];
    box expected[MOST_LEAVES];
    for (size_t i = 0; i < n; i++)
        for (int axis = 0; axis < AXES; axis++) {
            // Far from the origin, on both sides of it, so that a stray zero shows.
            const float x = (float)(100 + lab_random() % 900) * (axis % 2 ? -1.0F : 1.0F);
            box *const leaf = &expected[i / 32];
            cloud[i].at[axis] = x;
            if (i % 32 == 0 || x < leaf->low.at[axis])
                leaf->low.at[axis] = x;
            if (i % 32 == 0 || x > leaf->high.at[axis])
                leaf->high.at[axis] = x;
        }
    const size_t floats = (n + 31) / 32 * 2 * AXES;
    lab_case("bound_points(boxes, points, %zu), shown as floats", n);
    const point *points = lab_device_input("points", cloud, n * AXES, LAB_F32);
    box *boxes = lab_device_output(floats, LAB_F32);
    const bl_sim_counts used = lab_run(bound_points(boxes, points, n));
    lab_expect("boxes", lab_fetch(boxes), expected, floats, LAB_F32);
    return used;
}

Test(bounds, 1_bounds_every_size_of_leaf) {
    for (size_t n = 1; n <= 32 * MOST_LEAVES; n += n < 34 ? 1 : 31)
        check(n);
}

Test(bounds, 2_meets_the_budget) {
    lab_budget("sectors loaded", check(64).loads.sectors, 64 * sizeof(point) / 32);
}
