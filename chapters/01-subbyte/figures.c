/* The chapter's bit diagrams. */
#include <bitlane/subbyte.h>
#include <example.h>

static draw_figure figure;

static void fill(uint8_t *packed, const int *values, int n, bl_field field) {
    memset(packed, 0, bl_packed_size((size_t)n, field));
    for (int i = 0; i < n; i++)
        bl_ref_set(bl_ref_at(packed, i, field), values[i]);
}

static void waste(void) {
    const int values[] = {3, -2, 5};
    uint8_t bytes[3];
    draw_begin(&figure, "The values 3, -2 and 5 take three bytes when each has its own, with the "
                        "top four bits of each wasted, and a byte and a half when packed.");
    fill(bytes, values, 3, bl_int(8));
    draw_row *row = draw_memory(&figure, bytes, 3, "a byte each");
    for (int i = 0; i < 3; i++) {
        draw_field(row, 8 * i, 4, draw_nth_colour(i), "%d", values[i]);
        draw_field(row, 8 * i + 4, 4, DRAW_GREY, "wasted");
    }
    fill(bytes, values, 3, bl_int(4));
    draw_elements(draw_memory(&figure, bytes, 2, "packed"), 3, bl_int(4));
    example_figure("waste", &figure);
}

static const int example[] = {1, 2, 3, 4, 5, -3};
enum { COUNT = 6, BITS = 6, BYTES = 5 };

static void stream(void) {
    uint8_t packed[BYTES];
    fill(packed, example, COUNT, bl_int(BITS));
    uint64_t number = 0;
    memcpy(&number, packed, BYTES);
    draw_begin(&figure, "Six 6-bit values, 1, 2, 3, 4, 5 and -3, as one 40-bit number with each "
                        "value in an unbroken run, and as five bytes in address order, where three "
                        "of the values are split between two bytes.");
    draw_elements(draw_bits(&figure, number, 8 * BYTES, "stream"), COUNT, bl_int(BITS));
    draw_elements(draw_memory(&figure, packed, BYTES, "memory"), COUNT, bl_int(BITS));
    example_figure("stream", &figure);
}

static void get(void) {
    uint8_t packed[BYTES];
    fill(packed, example, COUNT, bl_int(BITS));
    const bl_ref ref = bl_ref_at(packed, 5, bl_int(BITS));
    const uint32_t window = (uint32_t)ref.byte[1] << 8 | ref.byte[0];
    const uint32_t raw = window >> ref.bit & bl_low_mask(BITS);
    draw_begin(&figure, "Reading element 5: bytes 4 and 3 side by side, shifted right by 6, then "
                        "masked to the 6 bits 111101.");
    draw_row *row = draw_bits(&figure, window, 16, "bytes 4 and 3");
    draw_field(row, ref.bit, BITS, DRAW_BLUE, "element 5");
    draw_note(row, "0x%04x", window);
    row = draw_bits(&figure, window >> ref.bit, 16, "shift right by %d", ref.bit);
    draw_field(row, 0, BITS, DRAW_BLUE, "%s", "");
    row = draw_bits(&figure, raw, BITS, "keep %d bits", BITS);
    draw_field(row, 0, BITS - 1, DRAW_BLUE, "%u", raw & bl_low_mask(BITS - 1));
    draw_field(row, BITS - 1, 1, DRAW_PURPLE, "sign");
    draw_note(row, "= %d", bl_ref_get(ref));
    EXPECT(bl_sign_extend(raw, BITS) == bl_ref_get(ref));
    example_figure("get", &figure);
}

static void set(void) {
    uint8_t packed[BYTES];
    fill(packed, example, COUNT, bl_int(BITS));
    const bl_ref ref = bl_ref_at(packed, 2, bl_int(BITS));
    const uint32_t before = (uint32_t)ref.byte[1] << 8 | ref.byte[0];
    const uint32_t mask = bl_ref_place(ref, UINT32_MAX);
    bl_ref_set(ref, -6);
    const uint32_t after = (uint32_t)ref.byte[1] << 8 | ref.byte[0];
    draw_begin(&figure, "Storing -6 in element 2: a mask clears its six bits, and the new bits are "
                        "put in. The neighbours on both sides do not change.");
    draw_row *rows[] = {draw_bits(&figure, before, 16, "bytes 2 and 1"),
                        draw_bits(&figure, mask, 16, "mask"),
                        draw_bits(&figure, before & ~mask, 16, "cleared"),
                        draw_bits(&figure, bl_ref_place(ref, (uint32_t)-6), 16, "-6, in place"),
                        draw_bits(&figure, after, 16, "result")};
    for (int i = 0; i < 5; i++)
        draw_field(rows[i], ref.bit, BITS, DRAW_BLUE, "%s", i == 4 ? "element 2" : "");
    draw_field(rows[4], 0, ref.bit, DRAW_PLAIN, "element 1");
    draw_field(rows[4], ref.bit + BITS, BITS, DRAW_PLAIN, "element 3");
    draw_mark_differences(rows[4], rows[0]);
    example_figure("set", &figure);
}

static void orders(void) {
    const int values[] = {1, 2, 3, 4, 5};
    const bl_field fields[] = {bl_uint(3), bl_msb_first(bl_uint(3))};
    draw_begin(&figure, "The 3-bit values 1 to 5 in both bit orders. With the low bits first, a "
                        "byte fills from the right; with the high bits first, from the left.");
    for (int i = 0; i < 2; i++) {
        uint8_t packed[2];
        fill(packed, values, 5, fields[i]);
        draw_row *row = draw_memory(&figure, packed, 2, "%s bits first", i ? "high" : "low");
        draw_elements(row, 5, fields[i]);
        draw_note(row, "%02x %02x", packed[0], packed[1]);
    }
    example_figure("orders", &figure);
}

static void lost_update(void) {
    const uint8_t memory = 0;
    uint8_t copies[2] = {memory, memory};
    draw_begin(&figure, "Two threads each copy a byte of zeros and set their own nibble. Thread 0 "
                        "stores 01, then thread 1 stores 20, which wipes out thread 0's value.");
    draw_row *row = draw_bits(&figure, memory, 8, "both threads load");
    draw_elements(row, 2, bl_uint(4));
    for (int thread = 0; thread < 2; thread++) {
        bl_ref_set(bl_ref_at(&copies[thread], thread, bl_uint(4)), thread + 1);
        row = draw_bits(&figure, copies[thread], 8, "thread %d stores", thread);
        draw_elements(row, 2, bl_uint(4));
    }
    draw_row *wanted = draw_bits(&figure, copies[0] | copies[1], 8, "we wanted");
    draw_elements(wanted, 2, bl_uint(4));
    draw_mark_differences(row, wanted);
    draw_note(row, "the 1 is lost");
    example_figure("lost", &figure);
}

/* Eight 3-bit values whose gaps are closed within groups of `group`. */
static void gather_row(uint64_t bytes, int group, const char *label) {
    uint64_t word = 0;
    for (int first = 0; first < 8; first += group) {
        const uint64_t members = bytes >> 8 * first & UINT64_MAX >> (64 - 8 * group);
        word |= bl_pack8(members, bl_uint(3)) << 8 * first;
    }
    draw_row *row = draw_bits(&figure, word, 64, "%s", label);
    for (int i = 0; i < 8; i++)
        draw_field(row, i / group * group * 8 + i % group * 3, 3, draw_nth_colour(i), "%d",
                   (int)(bytes >> 8 * i & 7));
}

static void pack8(void) {
    const uint64_t bytes = UINT64_C(0x0706050403020100);
    draw_begin(&figure, "Eight 3-bit values, one in each byte of a 64-bit word, close up into "
                        "pairs, then fours, then one run of 24 bits.");
    gather_row(bytes, 1, "bytes");
    gather_row(bytes, 2, "pairs");
    gather_row(bytes, 4, "fours");
    gather_row(bytes, 8, "eight");
    example_figure("pack8", &figure);
}

int main(void) {
    waste();
    stream();
    get();
    set();
    orders();
    lost_update();
    pack8();
    return 0;
}
