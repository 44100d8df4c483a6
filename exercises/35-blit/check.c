#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 600 };

// Where a rectangle starts in its image, and how far apart its rows are. Both are in floats.
typedef struct {
    size_t start, pitch;
} place;

static bl_sim_counts check(place to, place from, size_t width, size_t height) {
    const size_t src_count = (height - 1) * from.pitch + width;
    const size_t dst_count = (height - 1) * to.pitch + width;
    float data[MOST];
    float expected[MOST];
    memset(expected, LAB_JUNK, sizeof expected);
    for (size_t i = 0; i < src_count; i++)
        data[i] = (float)(lab_random() % 1000);
    for (size_t i = 0; i < width * height; i++)
        expected[i / width * to.pitch + i % width] = data[i / width * from.pitch + i % width];

    lab_case("blit(dst + %zu, %zu, src + %zu, %zu, %zu, %zu), where dst and src are aligned",
             to.start, to.pitch, from.start, from.pitch, width, height);
    const float *src = lab_device_at(data, src_count * 4, from.start * 4);
    float *dst = lab_device_at(NULL, dst_count * 4, to.start * 4);
    const bl_sim_counts used = lab_run(blit(dst, to.pitch, src, from.pitch, width, height));
    lab_expect("the rectangle's rows", lab_fetch(dst), expected, dst_count, LAB_F32);
    return used;
}

Test(blit, 1_copies_at_any_pitch_and_address) {
    check((place){0, 4}, (place){0, 6}, 4, 2);
    for (size_t to = 0; to < 16; to++)
        for (size_t from = 0; from < 16; from += 1 + to % 2 * 4)
            check((place){to % 4, 4 + to / 4}, (place){from % 4, 4 + from / 4}, 4, 3);
}

Test(blit, 2_copies_any_width) {
    for (size_t width = 1; width <= 140; width += width < 9 ? 1 : 61) {
        const size_t pitch = (width + 3) / 4 * 4;
        check((place){0, pitch}, (place){0, pitch}, width, 2);
        check((place){1, width + 1}, (place){3, width}, width, 3);
    }
}

// Each of four rows has a warp of whole vectors, and perhaps two floats more.
Test(blit, 3_meets_the_budget) {
    for (size_t left_over = 0; left_over <= 2; left_over += 2) {
        const bl_sim_counts used = check((place){4, 136}, (place){0, 132}, 128 + left_over, 4);
        lab_budget("load instructions", used.loads.requests, 4 * (1 + left_over));
        lab_budget("store instructions", used.stores.requests + used.atomics, 4 * (1 + left_over));
    }
}
