// At each step, take the widest store that is aligned here and fits in what is left. Nothing is
// gained by going narrower: aligned pieces nest, so any narrower ones would only tile this one.
//
// The widths climb, stay at the top, and fall. That is head, body and tail again, with the head
// and the tail in as few pieces as their lengths have set bits.

#include "given.h"

void wipe(size_t address, size_t size) {
    while (size > 0) {
        size_t width = PARAM_WIDEST;
        while (address % width != 0 || width > size)
            width /= 2;
        store_zeros(address, width);
        address += width;
        size -= width;
    }
}
