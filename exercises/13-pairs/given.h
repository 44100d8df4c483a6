#include <stddef.h>
#include <stdint.h>

void pack_pairs(uint8_t *packed, const int8_t *values, size_t n);
