#include <bitlane/lyse.h>

#include <lab/kit/lab.h>

enum { MOST = 48 };

Test(basics, 1_sizes_and_counts) {
    for (size_t size = 1; size <= MOST; size++)
        for (size_t alignment = 1; alignment <= 32; alignment++) {
            size_t widest = 16;
            while (size % widest || alignment % widest)
                widest /= 2;
            lab_case("bl_word_size(%zu, %zu)", size, alignment);
            lab_expect_int((int64_t)bl_word_size(size, alignment), (int64_t)widest, LAB_U8);
        }
    for (size_t i = 0; i < 200; i++)
        for (size_t word = 1; word <= 16; word++) {
            const size_t size = i < MOST ? i : (size_t)lab_pattern(i - MOST, 64);
            lab_case("bl_word_count(%zu, %zu)", size, word);
            lab_expect_int((int64_t)bl_word_count(size, word),
                           (int64_t)(((unsigned __int128)size + word - 1) / word), LAB_U8);
        }
}

// A word size of 0 stands for bl_lyse() and bl_fuse().
static void check_round_trip(size_t size, size_t word_size) {
    uint8_t padded[MOST] = {0};
    lab_random_bytes(padded, size);
    size_t padded_size = size;
    while (padded_size % (word_size ? word_size : 4))
        padded_size++;
    const char *const as = word_size ? "_as" : "";

    lab_case("bl_lyse%s of %zu bytes, into words of %zu", as, size, word_size ? word_size : 4);
    const void *value = lab_input("value", padded, size, LAB_BYTES);
    void *words = lab_memory_at(padded_size, 0);
    if (word_size)
        bl_lyse_as(words, word_size, value, size);
    else
        bl_lyse(words, value, size);
    lab_expect("words", words, padded, padded_size, LAB_BYTES);

    lab_case("bl_fuse%s of %zu bytes", as, size);
    words = lab_input("words", padded, padded_size, LAB_BYTES);
    void *fused = lab_memory_at(size, 1);
    if (word_size)
        bl_fuse_as(fused, words, size);
    else
        bl_fuse(fused, words, size);
    lab_expect("value", fused, padded, size, LAB_BYTES);
}

Test(basics, 2_lyses_and_fuses) {
    static const size_t word_sizes[] = {0, 1, 2, 4, 8, 16};
    for (size_t k = 0; k < 6; k++)
        for (size_t size = 1; size <= MOST; size++)
            check_round_trip(size, word_sizes[k]);
}
