// Hash a struct that has padding
//
// A router finds each network flow in a hash table. The hash starts as PARAM_START, and takes in
// the struct's 32-bit words one by one, lowest address first, with hash = mix(hash, word).
//
// Equal flows must have equal hashes. But the compiler leaves gaps between some of the members, and
// those bytes hold junk. So hash the words of the struct as it lies in memory, with zeros in the
// gaps and after the end. Leave *key as it is. The library is yours to use.

#include "given.h"

static uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * PARAM_FACTOR;
    return hash ^ hash >> 15;
}

uint32_t hash_flow(const flow *key) {
    // TODO
    return 0;
}
