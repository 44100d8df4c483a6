// Moves a tile of codes between 32-bit integers and an array of any width.
#include "loops.h"

static void store_words(uint8_t *dst, const int32_t *codes, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const uint16_t word = (uint16_t)codes[i];
        memcpy(dst + 2 * i, &word, sizeof word);
    }
}

static void store_bytes(uint8_t *dst, const int32_t *codes, size_t n) {
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)codes[i];
}

void bl_store_tile(const bl_task *task, size_t first, const int32_t *codes, size_t n) {
    uint8_t *const dst = task->dst + first / BL_GROUP * task->dst_group;
    if (task->field.bits == 16) {
        store_words(dst, codes, n);
    } else if (task->field.bits == 8) {
        store_bytes(dst, codes, n);
    } else {
        uint8_t bytes[BL_TILE];
        store_bytes(bytes, codes, n);
        bl_pack_bytes(dst, bytes, n, task->field);
    }
}

static void load_words(int32_t *codes, const uint8_t *src, size_t n, bl_field field) {
    for (size_t i = 0; i < n; i++) {
        uint16_t word;
        memcpy(&word, src + 2 * i, sizeof word);
        codes[i] = bl_field_value(word, field);
    }
}

static void load_bytes(int32_t *codes, const uint8_t *src, size_t n, bl_field field) {
    for (size_t i = 0; i < n; i++)
        codes[i] = bl_field_value(src[i], field);
}

void bl_load_tile(const bl_task *task, size_t first, int32_t *codes, size_t n) {
    const uint8_t *const src = task->src + first / BL_GROUP * task->src_group;
    if (task->field.bits == 16) {
        load_words(codes, src, n, task->field);
    } else if (task->field.bits == 8) {
        load_bytes(codes, src, n, task->field);
    } else {
        uint8_t bytes[BL_TILE];
        bl_unpack_bytes(bytes, src, n, task->field);
        load_bytes(codes, bytes, n, task->field);
    }
}
