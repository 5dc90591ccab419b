/* The connection to NATS. It has a thread of its own, because libnats blocks when it connects and
 * when the server stops reading. */
#pragma once

#include "server/net/mailbox.h"
#include "server/relay/bus.h"

typedef struct nats_line nats_line;

/* Each message received is posted to `inbox` as `arrival`, with its topic as the text. */
cc_status line_open(const bus_config *config, mailbox *inbox, letter arrival, nats_line **out,
                    cc_error *err);
/* Nothing is posted after it. It waits for an attempt to connect, at most a few seconds. */
void line_close(nats_line *self);
bool line_is_connected(const nats_line *self);

void line_subscribe(nats_line *self, const char *topic);
void line_unsubscribe(nats_line *self, const char *topic);
/* Drops the message if too many are waiting. */
void line_publish(nats_line *self, const char *topic, cc_span message);
