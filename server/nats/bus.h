/* Publish and subscribe over NATS, for one loop. No call waits for the network, and messages are
 * lost while there is no connection. At most one to a process. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

typedef struct bus bus;
struct uv_loop_s;

enum { BUS_TOPIC_SIZE = 96, BUS_MAX_MESSAGE_BYTES = 24 << 20 };

/* All but `url` and `prefix` may be NULL. The last five are paths. */
typedef struct {
    const char *url;
    const char *prefix;      /* of every subject, so that sites can share a NATS server */
    const char *secret_file; /* holds USER:PASSWORD or a token */
    const char *creds_file;  /* a user's JWT and seed */
    const char *ca_file, *cert_file, *key_file;
} bus_config;

typedef void bus_handler(void *context, const char *topic, cc_span message);

/* Fails for a bad setting, but not because NATS is out of reach: it keeps trying. */
cc_status bus_create(struct uv_loop_s *loop, const bus_config *config, bus **out, cc_error *err);
/* No handler runs in or after it. Its memory goes when the loop next runs. Accepts NULL. */
void bus_destroy(bus *self);
bool bus_is_connected(const bus *self);

/* Whether `text` can be one word of a topic: 1 to 64 letters, digits, _ and -. */
bool bus_is_word(const char *text);
/* Lasts through reconnections. Does nothing if the topic has a handler. False if out of memory. */
bool bus_subscribe(bus *self, const char *topic, bus_handler *handler, void *context);
/* A handler may end its own subscription. */
void bus_unsubscribe(bus *self, const char *topic);
/* The message is `head` and then `body`. One over 256 KB needs a topic with a single publisher. */
void bus_publish(bus *self, const char *topic, cc_span head, cc_span body);
