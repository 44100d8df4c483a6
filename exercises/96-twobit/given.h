#include <bitlane/packed.h>

// a * b + c in both halves of three f16x2, as CUDA's __hfma2(). The check supplies it.
uint32_t fma_f16x2(uint32_t a, uint32_t b, uint32_t c);

void to_halves(uint32_t pairs[8], uint32_t word);
