#include "given.h"

#include <lab/kit/lab.h>

enum { WIDEST = PARAM_WIDEST, LONGEST = 3 * WIDEST, ROOM = 6 * WIDEST };

static uint8_t *memory;
static size_t stores;

void store_zeros(size_t address, size_t width) {
    const bool exists = width > 0 && WIDEST % width == 0;
    const bool aligned = exists && address % width == 0;
    lab_require(exists, "store_zeros(%zu, %zu): the bus has no such width.", address, width);
    lab_require(!exists || aligned, "store_zeros(%zu, %zu) is misaligned.", address, width);
    lab_require(address < ROOM, "store_zeros(%zu, %zu) is far out of range.", address, width);
    if (aligned && address < ROOM)
        memset(memory + address, 0, width);
    stores++;
}

// Tries every way to cut the range, from its end backward.
static size_t fewest_stores(size_t address, size_t size) {
    size_t fewest[LONGEST + 1] = {0};
    for (size_t left = 1; left <= size; left++) {
        fewest[left] = left;
        for (size_t width = 1; width <= WIDEST && width <= left; width *= 2)
            if ((address + size - left) % width == 0 && fewest[left - width] < fewest[left])
                fewest[left] = fewest[left - width] + 1;
    }
    return fewest[size];
}

static void check_all(bool count_stores) {
    for (size_t size = 0; size <= LONGEST; size++)
        for (size_t address = 0; address <= WIDEST; address++) {
            uint8_t expected[ROOM];
            memset(expected, LAB_JUNK, ROOM);
            memset(expected + address, 0, size);
            lab_case("wipe(%zu, %zu)", address, size);
            memory = lab_output(ROOM, LAB_BYTES);
            stores = 0;
            wipe(address, size);
            lab_expect("memory", memory, expected, ROOM, LAB_BYTES);
            if (count_stores)
                lab_budget("stores", stores, fewest_stores(address, size));
        }
}

Test(wipe, 1_clears_just_the_range) {
    check_all(false);
}

Test(wipe, 2_meets_the_budget) {
    check_all(true);
}
