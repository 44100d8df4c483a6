// Quantises 32 floats to Q8_0 with the compiled library, and reads one back with a primitive.
#include <bitlane/bitlane.h>

#include <stdio.h>

int main(void) {
    float weights[32];
    for (int i = 0; i < 32; i++)
        weights[i] = (float)(i - 31) / 4;

    uint8_t block[34]; // bl_encoded_size(32, BL_Q8_0): an f16 scale, then 32 integers
    const bl_status status = bl_encode(block, weights, 32, BL_Q8_0);
    if (status != BL_OK) {
        fprintf(stderr, "%s\n", bl_status_text(status));
        return 1;
    }

    const int first = bl_ref_get(bl_ref_at(block + 2, 0, bl_int(8)));
    printf("%g is stored as %d\n", weights[0], first);
    return first == -127 ? 0 : 1;
}
