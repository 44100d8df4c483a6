// The packet cannot be copied in one piece, since a struct has a layout of its own: the compiler
// puts each member at a multiple of its alignment. Nor can a field be read through a cast pointer,
// which would be misaligned.
//
// So each field gets a memcpy of its own size. On a CPU, each compiles to a single load.

#include "given.h"

enum { TIME_AT = PARAM_TIME, LATITUDE_AT = PARAM_LATITUDE, HEIGHT_AT = PARAM_HEIGHT };

reading parse(const uint8_t *packet) {
    reading result = {0};
    memcpy(&result.time, packet + TIME_AT, sizeof result.time);
    memcpy(&result.latitude, packet + LATITUDE_AT, sizeof result.latitude);
    memcpy(&result.height, packet + HEIGHT_AT, sizeof result.height);
    return result;
}
