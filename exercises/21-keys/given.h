#include <stdint.h>
#include <string.h>

uint32_t sort_key(float depth);
