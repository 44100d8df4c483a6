#include "given.h"

#include <lab/kit/lab.h>

enum { MOST = 20, LONGEST_HEADER = 40 };

static void check(size_t header, size_t n) {
    uint8_t bytes[LONGEST_HEADER + 4 * MOST + 4];
    lab_random_bytes(bytes, sizeof bytes);
    lab_case("strip_header(payload, frame, %zu, %zu)", header, n);
    const uint32_t *frame = lab_input("frame", bytes, (header + 3) / 4 + n, lab_hex(32));
    uint32_t *payload = lab_output(n, lab_hex(32));
    strip_header(payload, frame, header, n);
    lab_expect("payload", payload, bytes + header, n, lab_hex(32));
}

Test(payload, 1_copies_a_misaligned_payload) {
    for (size_t n = 1; n <= MOST; n++)
        for (size_t header = 1; header < LONGEST_HEADER; header++)
            if (header % 4 != 0)
                check(header, n);
}

Test(payload, 2_copies_an_aligned_or_empty_payload) {
    for (size_t header = 0; header <= LONGEST_HEADER; header += 4)
        for (size_t n = 1; n <= MOST; n++)
            check(header, n);
    for (size_t header = 0; header <= LONGEST_HEADER; header++)
        check(header, 0);
}
