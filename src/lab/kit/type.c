#include "type.h"

int64_t lab_get(const void *elements, size_t index, lab_type type) {
    const uint8_t *const bytes = elements;
    uint64_t value = 0;
    uint64_t bit = 0;
    for (int k = 0; k < type.bits; k++) {
        const size_t place = lab_bit_place(index, k, type);
        bit = (uint64_t)bytes[place / 8] >> place % 8 & 1;
        value |= bit << k;
    }
    if (type.kind == LAB_SIGNED && bit && type.bits < 64)
        value |= UINT64_MAX << type.bits;
    return (int64_t)value;
}

void lab_put(void *elements, size_t index, lab_type type, int64_t value) {
    uint8_t *const bytes = elements;
    for (int k = 0; k < type.bits; k++) {
        const size_t place = lab_bit_place(index, k, type);
        bytes[place / 8] &= (uint8_t) ~(1U << place % 8);
        bytes[place / 8] |= (uint8_t)(((uint64_t)value >> k & 1) << place % 8);
    }
}
