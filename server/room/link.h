/* A player's connection as a room sees it, so that rooms run without sockets. Whoever makes one
 * embeds it, and calls room_drop_link when the connection ends. No call through it re-enters a
 * room. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/secret.h"
#include "server/feed/feed.h"
#include "server/net/ws/play.h"

typedef struct player_link player_link;

struct player_link {
    void (*send)(player_link *link, const cJSON *message);
    /* Sends the error `refused`, which leaves the link open. */
    void (*refuse)(player_link *link, const char *reason);
    void (*follow)(player_link *link, feed *source);
    /* After whatever the feed holds. One that cannot be sent at once gives way to the next. */
    void (*send_forecast)(player_link *link, cc_span record);
    /* With a NULL message it is an ordinary close, and `failure` is not used. */
    void (*end)(player_link *link, net_failure failure, const char *message);
    char address[NET_ADDRESS_SIZE]; /* for the host's eyes only */

    /* The room sets these; `room` is NULL while the link has no seat. */
    struct room *room;
    struct seat *seat;
    int64_t last_seq;
    char token_hash[SHA256_HEX_SIZE]; /* of the device that joined */
};
