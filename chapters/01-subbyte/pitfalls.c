/* Each wrong answer beside the right one. */
#include <bitlane/subbyte.h>
#include <example.h>
#include <inttypes.h>

static void smear(void) {
    example_part("smear");
    //! [smear]
    const int low = -3;
    const int high = 2;
    const uint8_t wrong = (uint8_t)(high << 4 | low);
    const uint8_t right = (uint8_t)(high << 4 | (low & 0x0F));
    //! [smear]
    const bl_field int4 = bl_int(4);
    printf("wrong: %02x, whose high element is %d\n", wrong,
           bl_const_ref_get(bl_const_ref_at(&wrong, 1, int4)));
    printf("right: %02x, whose high element is %d\n", right,
           bl_const_ref_get(bl_const_ref_at(&right, 1, int4)));
    EXPECT(wrong == 0xFD && right == 0x2D);
}

static void tail(void) {
    example_part("tail");
    const int values[] = {3, -2, 5};
    uint8_t packed[2] = {0};
    for (int i = 0; i < 3; i++)
        bl_ref_set(bl_ref_at(packed, i, bl_int(4)), values[i]);
    //! [tail]
    const size_t n = 3;
    print_bytes("wrong:", packed, n / 2);
    print_bytes("right:", packed, bl_packed_size(n, bl_int(4)));
    //! [tail]
    EXPECT(bl_packed_size(n, bl_int(4)) == 2 && packed[0] == 0xE3 && packed[1] == 0x05);
}

static void backward(void) {
    example_part("backward");
    //! [backward]
    uint8_t packed[] = {0x21, 0x43, 0x65, 0x87}; // 1 to 8
    const bl_ref seven = bl_ref_at(packed, 6, bl_uint(4));
    const int offset = -5;

    bl_ref wrong = seven;
    wrong.byte += offset / 2; // -2, where we need -3
    wrong.bit = (offset & 1) * 4;
    const bl_ref right = bl_ref_add(seven, offset);
    //! [backward]
    printf("wrong: five places before 7 is %d\n", bl_ref_get(wrong));
    printf("right: five places before 7 is %d\n", bl_ref_get(right));
    EXPECT(bl_ref_get(wrong) == 4 && bl_ref_get(right) == 2);
}

static void wrap(void) {
    example_part("wrap");
    //! [wrap]
    const uint32_t n = (UINT32_C(1) << 31) + 2;
    const uint32_t wrong = (n * 4 + 7) / 8;
    const size_t right = bl_packed_size(n, bl_int(4));
    //! [wrap]
    printf("wrong: %" PRIu32 " values need %" PRIu32 " byte\n", n, wrong);
    printf("right: %" PRIu32 " values need %zu bytes\n", n, right);
    EXPECT(wrong == 1 && right == 1073741825);
}

int main(void) {
    smear();
    tail();
    backward();
    wrap();
    return 0;
}
