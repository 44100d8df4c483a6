#include "given.h"

#include <lab/kit/lab.h>

static void check(const uint32_t *words) {
    uint8_t ballots[32] = {0}, expected[32] = {0}, counts[32] = {0};
    for (int door = 0; door < 32; door++)
        for (int sensor = 0; sensor < 7; sensor++) {
            const uint32_t vote = words[sensor] >> door & 1;
            ballots[door] = (uint8_t)(ballots[door] | vote << sensor);
            expected[door] = (uint8_t)(expected[door] + vote);
        }
    lab_case("tally(count, votes), shown door by door, with sensor s in bit s");
    lab_show("seen", ballots, 32, LAB_BYTES);
    const uint32_t *votes = memcpy(lab_output(7, lab_hex(32)), words, 7 * sizeof *words);
    uint32_t *count = lab_output(3, lab_hex(32));
    tally(count, votes);
    for (int door = 0; door < 32; door++)
        for (int bit = 0; bit < 3; bit++)
            counts[door] = (uint8_t)(counts[door] | (count[bit] >> door & 1) << bit);
    lab_expect("counted", counts, expected, 32, LAB_U8);
}

Test(tally, 1_counts_every_ballot_at_every_door) {
    for (uint32_t first = 0; first < 128; first++) {
        uint32_t votes[7] = {0};
        for (uint32_t door = 0; door < 32; door++)
            for (int sensor = 0; sensor < 7; sensor++)
                votes[sensor] |= ((first + door) >> sensor & 1) << door;
        check(votes);
    }
}
