/* Keeps a relay's bans by address the same as its origin's. Each second a relay says which list it
 * has, by its hash. If that is not the origin's, the origin publishes its list, whole. So a relay
 * that starts late or misses a message catches up, and one that loses its origin keeps its bans. */
#pragma once

#include "server/base/secret.h"
#include "server/nats/bus.h"
#include "server/net/net.h"

typedef struct {
    bus *bus;
    net *net;
    char hash[SHA256_HEX_SIZE]; /* of the list; the origin's is that of `hashed_change` */
    int hashed_change;
    bool wanted; /* the origin's: some relay has another list */
} shared_bans;

/* Each is false if out of memory. `self` must stay in place for as long as the bus. */
bool shared_bans_offer(shared_bans *self, bus *over, net *origin);
bool shared_bans_follow(shared_bans *self, bus *over, net *relay);
/* The origin calls the first, and a relay the second, about once a second. */
void shared_bans_publish(shared_bans *self);
void shared_bans_report(const shared_bans *self);
