#include <stdint.h>

typedef struct {
    int64_t byte; // from the start of the recording
    int bit;      // 0 to 7
} position;

position seek(position from, int64_t samples);
