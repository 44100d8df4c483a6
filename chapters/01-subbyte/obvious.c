/* The first things that one tries, and where they stop. */
#include <example.h>

//! [nibble]
static int get_nibble(const uint8_t *bytes, int i) {
    return i % 2 == 0 ? bytes[i / 2] & 0x0F : bytes[i / 2] >> 4;
}
//! [nibble]

//! [bit_field]
struct weight {
    signed int value : 4;
};
//! [bit_field]

int main(void) {
    example_part("bit_field");
    printf("8 bit-fields of 4 bits take %zu bytes\n", sizeof(struct weight[8]));
    EXPECT(sizeof(struct weight[8]) >= 8);

    example_part("nibble");
    const int values[] = {3, -2, 5};
    const uint8_t packed[] = {0xE3, 0x05};
    for (int i = 0; i < 3; i++)
        printf("stored %2d, read back %2d\n", values[i], get_nibble(packed, i));
    EXPECT(get_nibble(packed, 0) == 3 && get_nibble(packed, 1) == 14);
    return 0;
}
