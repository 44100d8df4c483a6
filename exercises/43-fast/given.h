#include <bitlane/round.h>

float snap(float x);
