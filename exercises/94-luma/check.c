#include "given.h"

#include <lab/kit/lab.h>

static void check(uint32_t pixel) {
    uint8_t bytes[4];
    memcpy(bytes, &pixel, sizeof bytes);
    lab_case("luma(0x%08x): red %d, green %d, blue %d, alpha %d", pixel, bytes[0], bytes[1],
             bytes[2], bytes[3]);
    const int sum = PARAM_RED * bytes[0] + PARAM_GREEN * bytes[1] + PARAM_BLUE * bytes[2];
    lab_expect_int(luma(pixel), (sum + 128) / 256, LAB_U16);
}

Test(luma, 1_weighs_each_colour) {
    for (int colour = 0; colour < 3; colour++)
        for (uint32_t value = 0; value < 256; value++)
            check(value << 8 * colour);
}

Test(luma, 2_weighs_any_pixel) {
    for (uint32_t grey = 0; grey < 256; grey++)
        check(0xFF000000 | grey * 0x010101);
    for (int trial = 0; trial < 3000; trial++)
        check((uint32_t)lab_random());
}
