#include <stddef.h>
#include <stdint.h>

unsigned pixel_at(const uint8_t *row, size_t i);
