#include <bitlane/status.h>

typedef struct __attribute__((aligned(16))) {
    double time;
    float energy;
    uint16_t channel, flags;
} hit;

BL_API bl_status split_hits(uint32_t *planes, const hit *hits, size_t n);
