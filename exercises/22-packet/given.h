#include <stdint.h>
#include <string.h>

typedef struct {
    double latitude;
    uint32_t time;
    int16_t height;
} reading;

reading parse(const uint8_t *packet);
