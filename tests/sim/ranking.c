// Prints the simulator's sector counts beside a GPU's times, to show how well one foretells the
// other.
#include "ranking.h"

#include <bitlane/sim.h>

#include <stdio.h>

enum { SIMULATED_FLOATS = 1 << 12, TIMED_FLOATS = 1 << 26 };

int main(void) {
    static const char *const names[LAYOUTS] = {"contiguous", "one field of each struct",
                                               "every eighth float", "whole structs"};
    printf("%-26s %22s %22s\n", "kernel", "sectors for 32 floats", "us for 2^26 floats");
    for (layout which = CONTIGUOUS; which < LAYOUTS; which++) {
        double microseconds = 0;
        if (run_layout_on_sim(which, SIMULATED_FLOATS, NULL) != BL_OK) {
            fputs(bl_sim_diagnosis(), stderr);
            return 1;
        }
        const bl_sim_counts counts = bl_sim_last_counts();
        const double sectors = (double)(counts.loads.sectors + counts.stores.sectors);
        printf("%-26s %22.0f ", names[which], sectors * 32 / SIMULATED_FLOATS);
        if (run_layout_on_gpu(which, TIMED_FLOATS, &microseconds) == BL_OK)
            printf("%22.1f\n", microseconds);
        else
            printf("%22s\n", "no GPU ran it");
    }
    return 0;
}
