// Packing and unpacking in plain C, eight elements to a 64-bit word.
#include "loops.h"

// Eight elements take `bits` bytes, but a whole word is quicker to move. This counts the eights
// that have a whole word of the array from their start; references do the few that are left.
static size_t roomy_eights(size_t n, bl_field field) {
    const size_t size = bl_packed_size(n, field);
    return size < 8 ? 0 : (size - 8) / (size_t)field.bits + 1;
}

void bl_pack_bytes(uint8_t *dst, const uint8_t *src, size_t n, bl_field field) {
    const size_t bits = (size_t)field.bits;
    const size_t eights = roomy_eights(n, field);
    for (size_t i = 0; i < eights; i++) {
        uint64_t word;
        memcpy(&word, src + 8 * i, sizeof word);
        word = bl_pack8(word, field);
        memcpy(dst + i * bits, &word, sizeof word);
    }
    memset(dst + eights * bits, 0, bl_packed_size(n, field) - eights * bits);
    for (size_t i = 8 * eights; i < n; i++)
        bl_ref_set(bl_ref_at(dst, (int64_t)i, field), src[i]);
}

void bl_unpack_bytes(uint8_t *dst, const uint8_t *src, size_t n, bl_field field) {
    const size_t eights = roomy_eights(n, field);
    for (size_t i = 0; i < eights; i++) {
        uint64_t word;
        memcpy(&word, src + i * (size_t)field.bits, sizeof word);
        word = bl_unpack8(word, field);
        memcpy(dst + 8 * i, &word, sizeof word);
    }
    for (size_t i = 8 * eights; i < n; i++)
        dst[i] = (uint8_t)bl_const_ref_get(bl_const_ref_at(src, (int64_t)i, field));
}

void bl_portable_copy(const bl_task *task) {
    memcpy(task->dst, task->src, task->n);
}

// A field of 8 bits never comes here: packing it is a copy.
void bl_portable_pack(const bl_task *task) {
    bl_pack_bytes(task->dst, task->src, task->n, task->field);
}

void bl_portable_unpack(const bl_task *task) {
    bl_unpack_bytes(task->dst, task->src, task->n, task->field);
}
