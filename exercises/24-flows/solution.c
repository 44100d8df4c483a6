// A uint16_t lies at an even offset, so a byte of padding follows each uint8_t: the flow has eight
// bytes of members and a size of ten. Lysing it as it is would take the junk along.
//
// So we build the words ourselves: all zeros, and then each member at its own offset. Copying the
// members into a cleared struct usually works too, but C lets a store to a member change the
// padding beside it. If the struct is yours to change, the best cure is to give each gap a name.

#include "given.h"

static uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * PARAM_FACTOR;
    return hash ^ hash >> 15;
}

uint32_t hash_flow(const flow *key) {
    uint32_t words[BL_WORDS(sizeof(flow))] = {0};
    uint8_t *const bytes = (uint8_t *)words;
    memcpy(bytes + offsetof(flow, protocol), &key->protocol, sizeof key->protocol);
    memcpy(bytes + offsetof(flow, from_port), &key->from_port, sizeof key->from_port);
    memcpy(bytes + offsetof(flow, to_port), &key->to_port, sizeof key->to_port);
    memcpy(bytes + offsetof(flow, priority), &key->priority, sizeof key->priority);
    memcpy(bytes + offsetof(flow, network), &key->network, sizeof key->network);

    uint32_t hash = PARAM_START;
    for (size_t i = 0; i < sizeof words / 4; i++)
        hash = mix(hash, words[i]);
    return hash;
}
