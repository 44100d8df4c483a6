#include <bitlane/status.h>

typedef struct __attribute__((aligned(4))) {
    uint8_t x, y;
    uint16_t object;
} point;

typedef struct {
    uint8_t left, top, right, bottom;
} box;

BL_API bl_status find_boxes(uint32_t *boxes, const point *points, size_t n);
