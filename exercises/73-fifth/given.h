#include <bitlane/half.h>

enum { LENGTH = PARAM_LENGTH };

typedef struct q5_block {
    uint8_t scale[2];
    uint8_t high[LENGTH / 8];
    uint8_t low[LENGTH / 2];
} q5_block;

void decode_block(float *x, const q5_block *block);
