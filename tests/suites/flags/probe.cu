/* Compiled once for each set of flags, with a PROBER name of its own. */
#include "probe.h"

#include "on_device.h"

static __global__ void probe_kernel(probe_output *out, const probe_input *in, unsigned n) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        probe(&out[i], &in[i]);
}

BL_API const char *PROBER(probe_output *out, const probe_input *in, unsigned n) {
    probe_output *const device_out = to_device(out, n * sizeof *out);
    probe_input *const device_in = to_device(in, n * sizeof *in);
    const bl_status status =
        BL_LAUNCH(probe_kernel, (n + 63) / 64, 64, nullptr, device_out, device_in, n);
    from_device(out, device_out, n * sizeof *out);
    cudaFree(device_in);
    return outcome(status);
}
