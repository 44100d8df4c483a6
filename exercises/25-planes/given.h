#include <bitlane/status.h>

typedef struct __attribute__((aligned(16))) {
    float x, y, energy;
    uint32_t time;
} hit;

BL_API bl_status split_hits(uint32_t *planes, const hit *hits, size_t n);
