/* Connecting to NATS within a time limit. libnats has one for every step but the TLS handshake,
 * which it does in a blocking read on a descriptor that it keeps to itself. Only a signal can end
 * that read. */
#pragma once

#include <nats/nats.h>
#include <pthread.h>

/* natsConnection_Connect, which blocks for at most about 3 s a server. */
natsStatus nats_dial(natsConnection **out, natsOptions *options);
/* Ends the wait that `thread` is in now, if it is in nats_dial. */
void nats_interrupt_dial(pthread_t thread);
