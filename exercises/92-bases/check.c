#include "given.h"

#include <lab/kit/lab.h>

static void check(uint32_t bases) {
    const lab_type nibbles = lab_msb_first(lab_hex(4));
    char expected[9] = "";
    for (size_t i = 0; i < 8; i++)
        expected[i] = "=ACMGRSVTWYHKDBN"[lab_get(&bases, i, nibbles)];
    lab_case("spell(text, 0x%08x), which is %s", bases, expected);
    lab_show("bases", &bases, 8, nibbles);
    uint32_t *text = lab_output(8, LAB_BYTES);
    spell(text, bases);
    lab_expect("text", text, expected, 8, LAB_BYTES);
}

Test(bases, 1_knows_every_letter) {
    for (uint32_t code = 0; code < 16; code++)
        check(code * 0x11111111);
}

Test(bases, 2_keeps_the_bases_in_order) {
    check(0x11F14812);
    for (size_t i = 0; i < 300; i++)
        check((uint32_t)lab_pattern(i, 32));
}
