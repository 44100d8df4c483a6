// Read a sensor's packet
//
// A weather balloon sends packets of 15 bytes. Byte 0 is a tag, which you can ignore. The fields
// follow with no gaps, each with its low byte first:
//
//     time       a uint32_t   from byte PARAM_TIME
//     latitude   a double     from byte PARAM_LATITUDE
//     height     an int16_t   from byte PARAM_HEIGHT
//
// Return them as a struct. The packet may start at any address, and the byte after it is not yours
// to read. The library's functions (bl_...) are not allowed.

#include "given.h"

reading parse(const uint8_t *packet) {
    reading result = {0};
    // TODO
    return result;
}
