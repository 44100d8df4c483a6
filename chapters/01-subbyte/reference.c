/* The chapter's reference at work. */
#include <bitlane/subbyte.h>
#include <example.h>

int main(void) {
    //! [use]
    const bl_field int6 = bl_int(6);
    const int values[6] = {1, 2, 3, 4, 5, -3};
    uint8_t packed[5] = {0};
    for (int i = 0; i < 6; i++)
        bl_ref_set(bl_ref_at(packed, i, int6), values[i]);
    print_bytes("packed:", packed, bl_packed_size(6, int6));

    const bl_ref last = bl_ref_at(packed, 5, int6);
    printf("element 5 starts in byte %td at bit %d, and holds %d\n", last.byte - packed, last.bit,
           bl_ref_get(last));
    printf("four places back is %d\n", bl_ref_get(bl_ref_add(last, -4)));
    //! [use]

    EXPECT(memcmp(packed, "\x81\x30\x10\x45\x0f", 5) == 0);
    EXPECT(last.byte == &packed[3] && last.bit == 6 && bl_ref_get(last) == -3);
    EXPECT(bl_ref_get(bl_ref_add(last, -4)) == 2);
    return 0;
}
