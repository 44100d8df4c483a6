#include <stdint.h>

uint32_t add_counters(uint32_t a, uint32_t b);
