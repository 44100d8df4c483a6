// Checks each access to memory before a thread makes it.
#include "access.h"

#include "report.h"

#include <inttypes.h>

// Further than this from every buffer, an address is probably not a near miss but a wrong pointer.
enum { NEAR = 1 << 16 };

// What bl_sim_stop() is about to explain.
static struct {
    const char *address;
    size_t size;
    const char *verb;
    const char *type;
    int64_t index;
} fault;

// A thread's stack, its arguments and its built-in variables are registers on the GPU.
static bool is_private(const sim_thread *self, const char *address) {
    return (uintptr_t)address - (uintptr_t)self->fibre->stack < self->fibre->stack_size ||
           (uintptr_t)address - (uintptr_t)&bl_sim_here < sizeof bl_sim_here ||
           (uintptr_t)address - (uintptr_t)bl_sim.kernel->call < bl_sim.kernel->call_size;
}

// Says where `address` lies, as "byte 12 of dst (400 bytes)". False if it is near no buffer.
bool bl_sim_say_address(const char *address) {
    const bool is_shared = bl_sim_is_shared(address);
    const sim_buffer *const buffer =
        is_shared ? bl_sim_nearest_shared(address) : bl_sim_nearest_buffer(address);
    const int64_t offset = buffer ? (int64_t)((uintptr_t)address - (uintptr_t)buffer->start) : 0;
    if (!buffer || offset < -NEAR || offset > (int64_t)buffer->size + NEAR) {
        bl_sim_say(!address                    ? "a null pointer"
                   : is_shared                 ? "shared memory"
                   : bl_sim_is_static(address) ? "a __device__ variable"
                                               : "an address outside device memory");
        return false;
    }
    const char *const unnamed = is_shared ? "a __shared__ array" : "a buffer";
    bl_sim_say("byte %" PRId64 " of %s (%zu bytes)", offset, buffer->name ? buffer->name : unnamed,
               buffer->size);
    return true;
}

static void explain_out_of_bounds(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_OUT_OF_BOUNDS, culprit, lane_bit(culprit));
    bl_sim_say("an access is out of bounds.\n  It %s %zu byte%s at ", fault.verb, fault.size,
               fault.size == 1 ? "" : "s");
    if (bl_sim_say_address(fault.address))
        bl_sim_say(".\n  Compare the index with the length first: the last block has threads to "
                   "spare,\n  and the last vector may be a partial one.\n");
    else
        bl_sim_say(".\n  Check the index, and that the pointer came from cudaMalloc and is not "
                   "yet freed.\n");
}

static void explain_misaligned(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_MISALIGNED, culprit, lane_bit(culprit));
    bl_sim_say("an access is misaligned.\n  %s needs a multiple of %zu, but this is %zu past one: ",
               fault.type, fault.size, (size_t)((uintptr_t)fault.address % fault.size));
    if (is_private(culprit, fault.address))
        bl_sim_say("a local variable");
    else
        bl_sim_say_address(fault.address);
    bl_sim_say(
        ".\n  Move single elements up to the next multiple of %zu, or use a narrower type.\n",
        fault.size);
}

static void explain_bad_index(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_OUT_OF_BOUNDS, culprit, lane_bit(culprit));
    bl_sim_say("an index is out of bounds.\n  It is %" PRId64 ", in an array of type %s.\n"
               "  Compare the index with the array's length first, or make the array longer.\n",
               fault.index, fault.type);
}

_Noreturn void bl_sim_stop_misaligned(const void *address, size_t alignment, const char *type) {
    fault.address = address;
    fault.size = alignment;
    fault.type = type;
    bl_sim_stop(explain_misaligned);
}

_Noreturn void bl_sim_stop_bad_index(int64_t index, const char *type) {
    fault.index = index;
    fault.type = type;
    bl_sim_stop(explain_bad_index);
}

// Stops the launch unless the access lies within one buffer or variable. Returns that buffer's
// start, or null for what is not counted: shared memory, constants and __device__ variables.
static const char *check_bounds(sim_intent intent, const char *address, size_t size) {
    const sim_buffer *buffer = bl_sim_nearest_buffer(address);
    if (buffer && buffer_holds(buffer, address, size))
        return buffer->start;
    if (bl_sim_is_shared(address)) {
        buffer = bl_sim_nearest_shared(address);
        if (!buffer || buffer_holds(buffer, address, size))
            return NULL;
    } else if (bl_sim_is_static(address) && !(buffer && buffer_holds(buffer, address, 0))) {
        return NULL;
    }
    fault.address = address;
    fault.size = size;
    fault.verb = intent == SIM_LOAD ? "loads" : intent == SIM_STORE ? "stores" : "updates";
    bl_sim_stop(explain_out_of_bounds);
}

void bl_sim_access(sim_thread *self, uintptr_t spot, sim_intent intent, const void *address,
                   size_t size, size_t width) {
    if (size == 0 || is_private(self, address))
        return;
    settle_store();
    bl_sim_pay_pause(self);
    const char *const buffer = check_bounds(intent, address, size);
    if (!buffer && intent == SIM_LOAD && bl_sim_is_constant(address))
        return;
    while ((uintptr_t)address % width)
        width /= 2;
    take_steps(ACCESS_STEPS);
    self->access = (sim_access){address, size, width, buffer};
    // With a seed, lanes run ahead of each other through shared memory, which shows up a missing
    // __syncwarp. Nothing is counted there, so the counts stay the same.
    if (buffer || !bl_sim.seed || intent == SIM_ATOMIC)
        bl_sim_pause(self, spot, intent);
    if (intent == SIM_LOAD)
        bl_sim_watch_load(self, address, size);
    else if (intent == SIM_STORE)
        bl_sim_watch_store(self, address, size);
}

void bl_sim_begin_atomic(uintptr_t spot, const void *address, size_t size) {
    sim_thread *const self = bl_sim_running;
    if (!self)
        return;
    settle_store();
    if ((uintptr_t)address % size)
        bl_sim_stop_misaligned(address, size, "This atomic");
    if (bl_sim.kernel->traced) {
        bl_sim_access(self, spot, SIM_ATOMIC, address, size, size);
    } else {
        take_steps(ACCESS_STEPS);
        bl_sim_pause(self, spot, SIM_ATOMIC);
    }
    bl_sim.last_fence = ++bl_sim.clock;
}

void bl_sim_atomic_read(void *value, const void *address, size_t size) {
    bl_sim_begin_atomic(CALLER, address, size);
    memcpy(value, address, size);
}

void bl_sim_atomic_write(void *address, const void *value, size_t size) {
    if (bl_sim_running)
        bl_sim.futile_atomics = memcmp(address, value, size) ? 0 : bl_sim.futile_atomics + 1;
    memcpy(address, value, size);
}
