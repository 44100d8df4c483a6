#include <stddef.h>
#include <stdint.h>

int weight_at(const uint8_t *weights, size_t i);
