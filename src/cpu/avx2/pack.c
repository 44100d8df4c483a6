// bl_pack(), bl_unpack() and bl_copy() with AVX2.
#include "codes.h"
#include "loops.h"

enum { SPAN_BYTES = BYTE_SPAN * BL_GROUP };

BL_HOT void pack_spans(const bl_route *route, int bits, bool msb_first) {
    const size_t packed = 4 * (size_t)bits;
    FOR_EACH_PLACE (at, route, SPAN_BYTES)
        for (size_t i = 0; i < BYTE_SPAN; i++)
            store_codes(at.dst + i * packed, load_256(at.src + i * BL_GROUP), bits, msb_first,
                        i < BYTE_SPAN - 1);
}

BL_HOT void unpack_spans(const bl_route *route, bl_field field) {
    const size_t packed = 4 * (size_t)field.bits;
    FOR_EACH_PLACE (at, route, BYTE_SPAN * packed) {
        __m256i bytes[BYTE_SPAN];
        for (size_t i = 0; i < BYTE_SPAN; i++)
            bytes[i] = load_codes(at.src + i * packed, field);
        write_registers(&at, bytes, BYTE_SPAN);
    }
}

BL_HOT void pack(const bl_route *route, int bits, bool msb_first) {
    if (msb_first)
        pack_spans(route, bits, true);
    else
        pack_spans(route, bits, false);
}

BL_HOT void unpack(const bl_route *route, int bits, bl_field field) {
    if (field.msb_first)
        unpack_spans(route, (bl_field){bits, field.is_signed, true});
    else
        unpack_spans(route, (bl_field){bits, field.is_signed, false});
}

// Each case makes the width a constant, and so gets a loop of its own. Eight bits are a copy.
void bl_avx2_pack(const bl_route *route, const bl_task *task) {
    const bool msb_first = task->field.msb_first;
    switch (task->field.bits) {
    case 1: pack(route, 1, msb_first); break;
    case 2: pack(route, 2, msb_first); break;
    case 3: pack(route, 3, msb_first); break;
    case 4: pack(route, 4, msb_first); break;
    case 5: pack(route, 5, msb_first); break;
    case 6: pack(route, 6, msb_first); break;
    case 7: pack(route, 7, msb_first); break;
    }
}

void bl_avx2_unpack(const bl_route *route, const bl_task *task) {
    switch (task->field.bits) {
    case 1: unpack(route, 1, task->field); break;
    case 2: unpack(route, 2, task->field); break;
    case 3: unpack(route, 3, task->field); break;
    case 4: unpack(route, 4, task->field); break;
    case 5: unpack(route, 5, task->field); break;
    case 6: unpack(route, 6, task->field); break;
    case 7: unpack(route, 7, task->field); break;
    }
}

void bl_avx2_copy(const bl_route *route, const bl_task *task) {
    (void)task;
    FOR_EACH_PLACE (at, route, SPAN_BYTES)
        memcpy(at.dst, at.src, SPAN_BYTES);
}
