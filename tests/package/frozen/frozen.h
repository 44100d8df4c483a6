// The programs in this folder stand for code written against an earlier release. If one stops
// compiling or linking, the change has broken somebody. Lines are added, by freeze.py or by hand,
// and never changed.
#ifndef FROZEN_H
#define FROZEN_H

#include <assert.h>
#include <stddef.h>

// C only warns of a pointer to the wrong type of function.
#ifndef __cplusplus
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#endif

// The function has this type, and the linker finds it.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define FUNCTION(name, result, parameters) __typeof__(result parameters) *frozen_##name = name

#define VALUE(name, value) static_assert((name) == (value), #name " has a new value")

#define SIZE(type, size) static_assert(sizeof(type) == (size), #type " has a new size")

#define MEMBER(type, member, offset)                                                               \
    static_assert(offsetof(type, member) == (offset), #type "." #member " has moved")

#endif
