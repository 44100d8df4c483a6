/* What each step toward a fast copy asks of global memory. */
#include <bitlane/sim.h>
#include <example.h>
#include <inttypes.h>
#include <steps/steps.h>

enum { SIZE = 16384 };

typedef bl_status copy_function(void *dst, const void *src, size_t n);

static bl_status library(void *dst, const void *src, size_t n) {
    return bl_cuda_copy(dst, src, n, NULL);
}

static bl_sim_event first_load;

/* Copies from `offset` bytes past an aligned address, prints the loads, and returns their number.
 */
static uint64_t count(const char *name, copy_function *copy, size_t offset) {
    uint8_t *const src = example_memory(NULL, SIZE + offset);
    uint8_t *const dst = example_memory(NULL, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        src[offset + i] = (uint8_t)(i % 251);
    bl_sim_trace(&first_load, 1, 0, 0);
    EXPECT(copy(dst, src + offset, SIZE) == BL_OK && memcmp(dst, src + offset, SIZE) == 0);
    const bl_sim_traffic loads = bl_sim_last_counts().loads;
    printf("%-30s %-9s %8" PRIu64 " %8" PRIu64 "\n", name, offset ? "off by 1" : "aligned",
           loads.requests, loads.sectors);
    return loads.requests;
}

int main(void) {
    example_part("counts");
    printf("%-30s %-9s %8s %8s\n", "kernel", "source", "requests", "sectors");
    EXPECT(count("1: a byte a thread", copy_1_byte_per_thread, 0) == 512);
    example_request("bytes", &first_load,
                    "32 lanes load one byte each, and together fill one sector.");
    EXPECT(count("2: a word a thread", copy_2_word_per_thread, 0) == 128);
    EXPECT(count("3: a vector a thread", copy_3_vector_per_thread, 0) == 32);
    example_request("vectors", &first_load,
                    "32 lanes load 16 bytes each, and together fill sixteen sectors.");
    EXPECT(count("4: the widest access allowed", copy_4_widest_allowed, 0) == 32);
    EXPECT(count("4: the widest access allowed", copy_4_widest_allowed, 1) == 512);
    first_load.lanes &= 0xFF; // The rest would only repeat the picture.
    example_request("widest", &first_load,
                    "Eight lanes load one byte each, 16 bytes apart: two bytes of each sector.");
    EXPECT(count("the library", library, 0) == 32);
    EXPECT(count("the library", library, 1) <= 34);
    return 0;
}
