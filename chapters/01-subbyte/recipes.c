/* This chapter's part of the lookup page. */
#include <bitlane/bitlane.h>
#include <example.h>

/* Recipe: Read a signed 4-bit value
 * Valid: any width from 1 to 8, any address, and any index inside the array.
 * See: subbyte-idea */
static void read_int4(void) {
    //! [read-int4]
    const uint8_t packed[] = {0xE3, 0x05}; // 3, -2, 5
    const int value = bl_const_ref_get(bl_const_ref_at(packed, 1, bl_int(4)));
    //! [read-int4]
    EXPECT(value == -2);
}

/* Recipe: Change one 3-bit value and leave its neighbours alone
 * Valid: while no other thread uses the same bytes. Only the value's low bits are kept.
 * See: subbyte-implementation */
static void write_uint3(void) {
    //! [write-uint3]
    uint8_t packed[] = {0xFF, 0xFF};
    bl_ref_set(bl_ref_at(packed, 2, bl_uint(3)), 2); // bf fe
    //! [write-uint3]
    EXPECT(packed[0] == 0xBF && packed[1] == 0xFE);
}

/* Recipe: Work out the bytes that a packed array needs
 * Valid: every count, with no overflow.
 * See: subbyte-pitfalls */
static void packed_size(void) {
    //! [packed-size]
    const size_t plain = bl_packed_size(6, bl_int(6));  // 5
    const size_t shared = bl_atomic_size(6, bl_int(6)); // 8, if threads will set it atomically
    //! [packed-size]
    EXPECT(plain == 5 && shared == 8);
}

/* Recipe: Sign-extend a field of any width
 * Valid: 1 to 31 bits. Bits above the field are ignored.
 * See: subbyte-implementation */
static void sign_extend(void) {
    //! [sign-extend]
    const int32_t sample = bl_sign_extend(0xFFB, 12); // -5
    //! [sign-extend]
    EXPECT(sample == -5);
}

/* Recipe: Read a bitmap whose first pixel is the top bit
 * Valid: any width from 1 to 8. This is the order of PNG, and of NumPy's `packbits`.
 * See: subbyte-implementation */
static void msb_first(void) {
    //! [msb-first]
    const uint8_t row[] = {0x80};
    const int first_pixel = bl_const_ref_get(bl_const_ref_at(row, 0, bl_msb_first(bl_uint(1))));
    //! [msb-first]
    EXPECT(first_pixel == 1);
}

/* Recipe: Step forward or back through packed values, and measure the distance
 * Valid: any 64-bit offset that stays inside the array.
 * See: subbyte-implementation */
static void step(void) {
    //! [step]
    uint8_t packed[] = {0x21, 0x43, 0x65, 0x87};
    const bl_ref here = bl_ref_at(packed, 6, bl_uint(4));
    const bl_ref earlier = bl_ref_add(here, -5);             // holds 2
    const int64_t distance = bl_ref_distance(earlier, here); // 5
    //! [step]
    EXPECT(bl_ref_get(earlier) == 2 && distance == 5);
}

/* Recipe: Pack or unpack a whole array
 * Valid: any width, length and alignment. bl_cuda_pack() and bl_cuda_unpack() do it on the GPU.
 * See: subbyte-kernel */
static void whole_array(void) {
    //! [pack-array]
    const int8_t values[3] = {3, -2, 5};
    uint8_t packed[2]; // e3 05
    int8_t unpacked[3];
    bl_status status = bl_pack(packed, values, 3, bl_int(4));
    if (status == BL_OK)
        status = bl_unpack(unpacked, packed, 3, bl_int(4));
    //! [pack-array]
    EXPECT(status == BL_OK && packed[0] == 0xE3 && packed[1] == 0x05);
    EXPECT(memcmp(unpacked, values, 3) == 0);
}

int main(void) {
    whole_array();
    read_int4();
    write_uint3();
    packed_size();
    sign_extend();
    msb_first();
    step();
    return 0;
}
