/* The primer's part of the lookup page. */
#include <example.h>

/* Recipe: Take a field out of a word
 * Valid: a width of 1 to 31 bits, and a field that ends by bit 31.
 * See: primer-integers */
static void get_field(void) {
    //! [get-field]
    const uint32_t word = 0xB6D2;
    const int low = 4;
    const int width = 5;
    const uint32_t field = (word >> low) & ((1u << width) - 1); // 13
    //! [get-field]
    EXPECT(field == 13);
}

/* Recipe: Replace a field in a word
 * Valid: any field inside the word. Only the value's low bits are kept.
 * See: primer-integers */
static void set_field(void) {
    //! [set-field]
    uint32_t word = 0xB6D2;
    const uint32_t mask = 0x1Fu << 4; // bits 4 to 8
    const uint32_t value = 7;
    word = (word & ~mask) | ((value << 4) & mask); // 0xB672
    //! [set-field]
    EXPECT(word == 0xB672);
}

/* Recipe: Round a size up to a multiple of a power of two
 * Valid: any power of two, while the result fits the type.
 * See: primer-memory */
static void round_up(void) {
    //! [round-up]
    const size_t size = 100;
    const size_t alignment = 16;
    const size_t padded = (size + alignment - 1) & ~(alignment - 1); // 112
    //! [round-up]
    EXPECT(padded == 112);
}

int main(void) {
    get_field();
    set_field();
    round_up();
    return 0;
}
