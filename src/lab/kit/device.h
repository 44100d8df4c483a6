/* The kit for a kernel's check. The same check runs on the simulator and, with --gpu, on hardware.
 *
 *     lab_case("scale(out, in, %zu)", n);
 *     const float *in = lab_device_input("in", values, n, LAB_F32);
 *     float *out = lab_device_output(n, LAB_F32);
 *     const bl_sim_counts used = lab_run(scale(out, in, n));
 *     lab_expect("out", lab_fetch(out), expected, n, LAB_F32);
 *     lab_budget("sectors loaded", used.loads.sectors, (n + 7) / 8);
 */
#ifndef LAB_KIT_DEVICE_H
#define LAB_KIT_DEVICE_H

#include "lab.h"

#include <bitlane/sim.h>
#include <bitlane/status.h>

/* Device memory, good until the next case. It is 256-byte aligned, and starts as LAB_JUNK. */

void *lab_device_output(size_t count, lab_type type);
// Shows the elements, and returns a copy of them.
void *lab_device_input(const char *name, const void *elements, size_t count, lab_type type);
// A copy of `size` bytes, or junk if `bytes` is NULL, that starts `offset` past such an address.
void *lab_device_at(const void *bytes, size_t size, size_t offset);

// Takes the status of the student's launch, or BL_OK if it gives none, and waits for the kernel. If
// the simulator found a fault, the test ends with the diagnosis. Returns the case's counts so far;
// on a GPU they are all zero.
bl_sim_counts lab_run(bl_status status);

// A host copy of a device buffer. It also checks that kernels, not the host, wrote what changed.
const void *lab_fetch(const void *device_buffer);

// The shape of the case's last launch. All zero if there was none, and on a GPU.
typedef struct {
    uint64_t blocks;
    int threads;    // in each
    unsigned width; // blockDim.x
} lab_grid;
lab_grid lab_last_grid(void);
// The turns that bank conflicts have cost shared memory in this case. On a GPU, 0.
uint64_t lab_bank_conflicts(void);
// The bytes from the first to the last that this case has used in shared memory. On a GPU, 0.
uint64_t lab_shared_bytes(void);
// The buffers that the answer has allocated in this case, and not freed. On a GPU, 0.
size_t lab_unfreed(void);

// Picks another legal order of threads for the simulator, to bring out a race. 0 is rising order.
void lab_schedule(uint64_t seed);

/* Tensor cores */

typedef enum { LAB_MMA, LAB_LDMATRIX } lab_instruction;

// How many of them the warps have run in this case. On a GPU, 0.
uint64_t lab_instructions(lab_instruction kind);

// Requires that the 32-bit results in `output`, as last fetched, come from such instructions: they
// must change when `launch` runs again and each instruction gives zeros. Put it after the budgets,
// since its launch counts too. It does nothing on a GPU, or once the test has failed.
#define lab_require_made_by(kind, output, launch)                                                  \
    (lab_mute(kind) ? (lab_run(launch), lab_unmute(kind, output)) : (void)0)
bool lab_mute(lab_instruction kind);
void lab_unmute(lab_instruction kind, const void *output);

#endif
