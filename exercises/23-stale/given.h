#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    int16_t x, y, z;
} ship;

typedef struct {
    uint32_t before[2], after[2];
} entry;

entry move_ship(ship *fleet, size_t moved, int16_t x, size_t watched);
