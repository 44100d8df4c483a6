#include <stddef.h>

size_t pitch_for(size_t width);
