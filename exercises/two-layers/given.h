#include <bitlane/status.h>

enum { INPUTS = 16, HIDDEN = 32, OUTPUTS = 8 };

// The weights are f16. A row has those of one hidden value, or of one output.
typedef struct __attribute__((aligned(16))) network {
    uint16_t first[HIDDEN][INPUTS];
    float bias[HIDDEN];
    uint16_t second[OUTPUTS][HIDDEN];
} network;

BL_API bl_status evaluate(float *y, const uint16_t *x, const network *net, unsigned count);
