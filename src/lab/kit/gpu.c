#include "device.h"
#include "machine.h"

#include <cuda_runtime_api.h>

void *lab_machine_allocate(size_t size, const char *name) {
    (void)name;
    void *memory = NULL;
    const cudaError_t error = cudaMalloc(&memory, size ? size : 1);
    lab_require(error == cudaSuccess, "No GPU can be used: %s.\nLeave out --gpu for the simulator.",
                cudaGetErrorString(error));
    cr_assert(error == cudaSuccess);
    return memory;
}

void lab_machine_free(void *memory) {
    cudaFree(memory);
}

void lab_machine_copy(void *to, const void *from, size_t size) {
    cudaMemcpy(to, from, size, cudaMemcpyDefault);
}

void lab_machine_reset(void) {}

lab_machine_state lab_machine_wait(void) {
    const cudaError_t error = cudaDeviceSynchronize();
    return (lab_machine_state){
        .error = error ? cudaGetErrorString(error) : NULL, .kind = (int)error, .note = ""};
}

void lab_schedule(uint64_t seed) {
    (void)seed;
}

lab_grid lab_last_grid(void) {
    return (lab_grid){0};
}

uint64_t lab_bank_conflicts(void) {
    return 0;
}

uint64_t lab_shared_bytes(void) {
    return 0;
}

uint64_t lab_instructions(lab_instruction kind) {
    (void)kind;
    return 0;
}

bool lab_machine_mute(lab_instruction kind, bool is_muted) {
    (void)kind, (void)is_muted;
    return false;
}

size_t lab_unfreed(void) {
    return 0;
}

void lab_machine_find_stores(lab_comparison *result, const uint8_t *array) {
    (void)result, (void)array;
}

void lab_machine_blame(const uint8_t *array, size_t index, lab_type type) {
    (void)array, (void)index, (void)type;
}

void lab_machine_list_spending(char *text, size_t room, const char *what) {
    (void)what;
    memset(text, 0, room);
}
