#include <bitlane/lyse.h>

float shorten(float x);
