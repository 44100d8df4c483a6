#include "checks.h"

/* Past 300 too, so that even the widest unrolled loop runs with every pair of misalignments. */
Test(vector, every_length) {
    check_every_length((call){COPY, .n = 300});
    if (backend != SIMULATOR)
        check_every_length((call){COPY, .n = 4200});
}

Test(vector, long_arrays) {
    check_long((call){.op = COPY});
}
