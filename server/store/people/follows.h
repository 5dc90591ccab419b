/* Whom each player follows, and whom they take challenges from. Only they are told either. */
#pragma once

#include "server/store/queries.h"

enum { FOLLOW_LIMIT = 500 };

extern const char FOLLOWS_MIGRATION[];
/* The values of `players.challenges_from`, and then NULL. */
extern const char *const CHALLENGER_CHOICES[];

/* An SQL condition on two ids. */
#define FOLLOWS(follower, followed)                                                                \
    "EXISTS (SELECT 1 FROM follows WHERE player_id = " follower " AND followed_id = " followed ")"

/* Both may be repeated. */
cc_status follows_add(database *db, const char *player_id, const char *followed_id, cc_error *err);
cc_status follows_remove(database *db, const char *player_id, const char *followed_id,
                         cc_error *err);
/* {"items": [{"player", "name", "guest"}], "challenges_from"}, by name. */
cc_status follows_read(database *db, const char *player_id, cJSON **out, cc_error *err);

cc_status follows_choose_challengers(database *db, const char *player_id, const char *choice,
                                     cc_error *err);
/* CC_FORBIDDEN if `to` takes no challenge from that player. */
cc_status follows_check_challenger(database *db, const char *from_id, const player *to,
                                   cc_error *err);
