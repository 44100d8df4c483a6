/* Compiled once for each set of flags, with a PROBER name of its own. */
#include "probe.h"

BL_API const char *PROBER(probe_output *out, const probe_input *in, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        probe(&out[i], &in[i]);
    return NULL;
}
