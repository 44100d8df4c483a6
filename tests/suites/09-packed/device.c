#include "check_every_input.h"

Test(packed, every_boundary_and_input_in_a_kernel) {
    check_every_input(run_packed_kernel);
}
