#include <stddef.h>
#include <stdint.h>

void repack(int8_t *packed, const int8_t *matrix, size_t rows, size_t cols);
