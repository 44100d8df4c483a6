#include <bitlane/vector.h>

// The bus. The check supplies it.
void store_zeros(size_t address, size_t width);

void wipe(size_t address, size_t size);
