#include <stddef.h>
#include <stdint.h>

void set_base(uint8_t *genome, size_t i, char base);
