#include <bitlane/round.h>

// Close to 2^f, for f from -0.5 to 0.5. The check supplies it.
float curve(float f);

float fast_exp2(float x);
