#include "given.h"

#include <lab/kit/device.h>

enum { CLASSES = PARAM_CLASSES, MOST_ROWS = 9 };

// Each score is `least` plus one of `levels` multiples of `step`.
static bl_sim_counts check(size_t rows, double least, double step, unsigned levels) {
    double values[MOST_ROWS * CLASSES];
    int32_t expected[MOST_ROWS] = {0};
    for (size_t row = 0; row < rows; row++) {
        double *const score = values + row * CLASSES;
        for (int k = 0; k < CLASSES; k++) {
            score[k] = least + step * (double)(lab_random() % levels);
            if (score[k] > score[expected[row]])
                expected[row] = k;
        }
    }
    lab_case("classify(labels, scores, %zu)%s", rows,
             step < 1 ? ", with scores that differ only in their low words" : "");
    const double *scores = lab_device_input("scores", values, rows * CLASSES, LAB_F64);
    int32_t *labels = lab_device_output(rows, LAB_I32);
    const bl_sim_counts used = lab_run(classify(labels, scores, rows));
    lab_expect("labels", lab_fetch(labels), expected, rows, LAB_I32);
    return used;
}

Test(argmax, 1_finds_the_largest) {
    for (size_t rows = 1; rows <= MOST_ROWS; rows++) {
        check(rows, 0, 1, 9999);
        check(rows, -9999, 1, 9999);
    }
}

Test(argmax, 2_settles_ties_and_close_calls) {
    for (unsigned trial = 0; trial < 40; trial++)
        check(1, 0, 1, 2 + trial % 4);
    for (unsigned trial = 0; trial < 4; trial++)
        check(trial ? MOST_ROWS : 1, 1, 0x1p-52, 1000000);
}

Test(argmax, 3_meets_the_budget) {
    const bl_sim_counts used = check(32 / CLASSES, 0, 1, 100);
    lab_budget("load instructions", used.loads.requests, 1);
    lab_budget("shuffles", used.shuffles, PARAM_SHUFFLES);
}
