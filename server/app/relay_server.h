/* A server with no games of its own, which shows an origin's to spectators. */
#pragma once

#include "server/nats/bus.h"
#include "server/net/net.h"

typedef struct relay_server relay_server;

/* Fills in the handlers of `listening`. *out is set even on failure, when the relay is already
 * stopping: either way, run the loop until it returns and then destroy it. */
cc_status relay_server_start(struct uv_loop_s *loop, net_config listening, const bus_config *nats,
                             relay_server **out, cc_error *err);
const char *relay_server_url(const relay_server *self);
/* Reads its certificate again. */
void relay_server_reload(relay_server *self);
void relay_server_stop(relay_server *self);
void relay_server_destroy(relay_server *self);
