// What the simulator's tests share. Each test runs in a process of its own, so none frees memory.
#ifndef BITLANE_TESTS_SIM_CHECK_H
#define BITLANE_TESTS_SIM_CHECK_H

#include "expect.h"

#include <bitlane/kernel.h>

#include <stdio.h>

#define CASE(suite, name)                                                                          \
    static void suite##_##name();                                                                  \
    __attribute__((constructor)) static void add_##suite##_##name() {                              \
        add_case(#suite, #name, suite##_##name);                                                   \
    }                                                                                              \
    static void suite##_##name()

enum { SEEDS = 6 };

template <typename T> static T *device_array(size_t n, const char *name = nullptr) {
    void *const memory = bl_sim_malloc(n * sizeof(T));
    if (!bl_sim_register(memory, n * sizeof(T), name))
        abort();
    return (T *)memory;
}

template <typename T> static T *device_zeros(size_t n, const char *name = nullptr) {
    return (T *)memset(device_array<T>(n, name), 0, n * sizeof(T));
}

#endif
