#include <stddef.h>
#include <stdint.h>

void strip_header(uint32_t *payload, const uint32_t *frame, size_t header, size_t n);
