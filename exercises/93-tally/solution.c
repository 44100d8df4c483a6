// Three bits add up to their parity, with a carry if most of them are 1. That is a full adder, and
// each of its two outputs is one lop3. Three adders bring the seven votes down to one bit of ones
// and three carries, and a fourth adds the carries. With AND, OR and XOR it would take twenty
// instructions. This is also how fast code counts the bits of a long array.

#include "given.h"

enum { A = BL_LOGIC_A, B = BL_LOGIC_B, C = BL_LOGIC_C };

typedef struct {
    uint32_t sum, carry;
} two_bits;

static two_bits add(uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t sum = BL_LOGIC3(a, b, c, A ^ B ^ C);
    const uint32_t carry = BL_LOGIC3(a, b, c, (A & B) | (A & C) | (B & C));
    return (two_bits){sum, carry};
}

void tally(uint32_t count[3], const uint32_t votes[7]) {
    const two_bits first = add(votes[0], votes[1], votes[2]);
    const two_bits second = add(votes[3], votes[4], votes[5]);
    const two_bits ones = add(first.sum, second.sum, votes[6]);
    const two_bits twos = add(first.carry, second.carry, ones.carry);
    count[0] = ones.sum;
    count[1] = twos.sum;
    count[2] = twos.carry;
}
