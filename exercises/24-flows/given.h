#include <bitlane/lyse.h>

typedef struct {
    uint8_t protocol;
    uint16_t from_port;
    uint16_t to_port;
    uint8_t priority;
    uint16_t network;
} flow;

uint32_t hash_flow(const flow *key);
