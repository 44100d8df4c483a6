#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 200, OBJECTS = 12 };

static void include(box *b, point p) {
    if (p.x < b->left)
        b->left = p.x;
    if (p.y < b->top)
        b->top = p.y;
    if (p.x > b->right)
        b->right = p.x;
    if (p.y > b->bottom)
        b->bottom = p.y;
}

static bl_sim_counts check(size_t n, size_t objects, bool empty) {
    point data[MOST];
    box before[OBJECTS];
    box expected[OBJECTS];
    for (size_t k = 0; k < objects; k++)
        expected[k] = before[k] = empty ? (box){255, 255, 0, 0} : (box){9, 100, 140, 250};
    lab_random_bytes(data, n * sizeof(point));
    for (size_t i = 0; i < n; i++) {
        data[i].object = (uint16_t)(data[i].object % objects);
        include(&expected[data[i].object], data[i]);
    }

    lab_case("find_boxes(boxes, points, %zu), with four bytes to a point or a box", n);
    const point *points = lab_device_input("points", data, n * sizeof(point), LAB_U8);
    uint32_t *boxes = lab_device_input("boxes", before, objects * sizeof(box), LAB_U8);
    const bl_sim_counts used = lab_run(find_boxes(boxes, points, n));
    lab_expect("boxes", lab_fetch(boxes), expected, objects * sizeof(box), LAB_U8);
    return used;
}

Test(boxes, 1_takes_in_one_point) {
    for (int trial = 0; trial < 12; trial++)
        check(1, 1, trial < 4);
}

Test(boxes, 2_loses_no_point_in_any_order) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        lab_schedule(seed);
        for (size_t n = 2; n <= MOST; n += n < 6 ? 1 : 63)
            check(n, n < 6 ? 1 : OBJECTS, true);
    }
    lab_budget("plain stores", check(MOST, OBJECTS, false).stores.requests, 0);
}
