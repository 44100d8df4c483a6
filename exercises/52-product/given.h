#include <stdint.h>

int16_t multiply(int16_t a, int16_t b);
