#include <bitlane/round.h>

int16_t to_pcm(float sample);
