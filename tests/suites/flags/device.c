#include "probe.h"

#include <criterion/criterion.h>

prober probe_device, probe_device_fast_math;

Test(flags, same_bits_on_the_device) {
    check_prober(probe_device, false);
#ifdef WITH_NVCC
    check_prober(probe_device_fast_math, true);
#endif
}
