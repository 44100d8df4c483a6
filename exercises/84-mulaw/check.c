#include "given.h"

#include <lab/kit/lab.h>

#include <stdlib.h>

Test(mulaw, 1_encodes_every_sample) {
    for (int i = 0; i < 65536; i++) {
        const int sample = i % 2 ? -(i + 1) / 2 : i / 2;
        int v = (abs(sample) > 32635 ? 32635 : abs(sample)) + 132;
        int e = 0;
        for (; v >= 256; v /= 2)
            e++;
        lab_case("mulaw_encode(%d)", sample);
        lab_expect_int(mulaw_encode((int16_t)sample),
                       255 - ((sample < 0) * 128 + e * 16 + v / 8 % 16), LAB_BYTES);
    }
}

Test(mulaw, 2_decodes_every_byte) {
    for (int code = 0; code < 256; code++) {
        const int magnitude = ((33 + code % 16 * 2) << (code / 16 % 8 + 2)) - 132;
        lab_case("mulaw_decode(0x%02x)", 255 - code);
        lab_expect_int(mulaw_decode((uint8_t)(255 - code)), code < 128 ? magnitude : -magnitude,
                       LAB_I16);
    }
}
