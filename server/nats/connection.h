/* The connection to NATS. It has a thread of its own, because libnats blocks when it connects and
 * when the server stops reading. */
#pragma once

#include "server/base/mailbox.h"
#include "server/nats/bus.h"

typedef struct bus_connection bus_connection;

/* Each message received is posted to `inbox` as `arrival`, with its topic as the text. */
cc_status bus_connection_open(const bus_config *config, mailbox *inbox, letter arrival,
                              bus_connection **out, cc_error *err);
/* Nothing is posted after it. It cuts short an attempt to connect. */
void bus_connection_close(bus_connection *self);
bool bus_connection_is_connected(const bus_connection *self);

void bus_connection_subscribe(bus_connection *self, const char *topic);
void bus_connection_unsubscribe(bus_connection *self, const char *topic);
/* Drops the message if too many are waiting. */
void bus_connection_publish(bus_connection *self, const char *topic, cc_span message);
