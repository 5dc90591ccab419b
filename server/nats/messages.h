/* What the origin and its relays say to each other; see docs/reference/server.md. A message is a
 * few NUL-terminated fields and then a body. The version is part of each topic. */
#pragma once

#include "server/feed/remote.h"
#include "server/nats/bus.h"
#include "server/net/http/http.h"

#define TOPIC_ORIGIN "v1.origin" /* the body is the origin's public URL */
#define TOPIC_WATCH "v1.watch"
#define TOPIC_ASK "v1.ask"
#define TOPIC_POST "v1.post"
#define TOPIC_BANS "v1.bans"           /* the body is the list of net_list_bans */
#define TOPIC_BANS_HELD "v1.bans-held" /* the body is the SHA-256 of a relay's list, in hex */

enum { ANSWER_PATIENCE_MS = 10000, ANNOUNCE_EVERY_MS = 1000, ORIGIN_URL_SIZE = 512 };

/* A relay's copy of a public GET request. `ticket` comes back with the answer. */
typedef struct {
    const char *relay, *ticket, *path;
    cc_span query;
} relayed_question;

/* Likewise of a spectator's POST. */
typedef struct {
    const char *relay, *ticket, *path, *address;
    token_digest token;
    cc_span body;
} relayed_post;

const char *topic_of_feed(const char *id, char out[BUS_TOPIC_SIZE]);
const char *topic_of_answers(const char *relay, char out[BUS_TOPIC_SIZE]);
bool is_origin_url(const char *text);

/* What a read_ function gives is borrowed from the message. It is false if that is malformed. */
void send_watch(bus *over, const char *relay, const feed_request *request);
bool read_watch(cc_span message, const char **relay, feed_request *out);
void send_update(bus *over, const feed_update *update);
bool read_update(cc_span message, feed_update *out);
void send_question(bus *over, const relayed_question *question);
bool read_question(cc_span message, relayed_question *out);
void send_post(bus *over, const relayed_post *post);
bool read_post(cc_span message, relayed_post *out);
void send_answer(bus *over, const char *relay, const char *ticket, const http_response *response);
bool read_answer(cc_span message, const char **ticket, http_response *out);
