#include <bitlane/packed.h>

uint32_t place(uint32_t row, uint32_t column, uint32_t columns);
