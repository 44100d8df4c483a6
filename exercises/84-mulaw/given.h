#include <bitlane/round.h>

uint8_t mulaw_encode(int16_t sample);
int16_t mulaw_decode(uint8_t byte);
