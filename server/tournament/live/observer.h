/* Tournaments as something that films them sees them. */
#pragma once

#include <cjson/cJSON.h>

#include "core/director/plan.h"
#include "server/feed/feed.h"
#include "server/tournament/ledger/ledger.h"

typedef struct tournaments tournaments; /* all those of one server */
typedef struct tournament tournament;

typedef enum {
    AUDIENCE_PUBLIC, /* behind the delay */
    AUDIENCE_CASTER,
    AUDIENCE_COUNT,
} tournament_audience;

/* One game, from when its room opens until the public has seen that room close. */
typedef struct {
    int number, match;
    char feed_id[TOURNAMENT_FEED_ID_SIZE];
    const char *side; /* "winners", "losers", "final" or "table" */
    int round;
    int player_count;
    int entrants[CC_MAX_PLAYERS], seeds[CC_MAX_PLAYERS]; /* in the order of the room's seats */
    char names[CC_MAX_PLAYERS][TEXT_SIZE(PLAYER_NAME_LIMIT)];
    /* The caster's is the room's own: it closes one delay before the public's, and is then NULL.
     * The public's is empty for the first delay. */
    feed *feeds[AUDIENCE_COUNT];
    /* Of a game that was recorded: all that decides it, in order, on the audience's clock. */
    cc_moment future[CC_MAX_PLAYERS];
    int future_count;
} tournament_game;

/* Every function is required. All but the first get what `opened` returned, and are not called for
 * a tournament for which that was NULL. */
typedef struct {
    /* It is coming into memory, perhaps long finished. Its log has yet to be read. */
    void *(*opened)(void *context, tournament *event);
    /* It is leaving memory. Its games have been closed. */
    void (*closed)(void *state);
    /* `game` stays valid until `game_closed`, which runs just before its public feed closes. */
    void (*game_opened)(void *state, const tournament_game *game);
    void (*game_closed)(void *state, const tournament_game *game);
    /* The feed for /ws/watch/t-ID-NAME, or NULL. A caster's token has been checked. */
    feed *(*find_feed)(void *state, const char *name, tournament_audience audience);
    /* Whether anyone has one of those feeds open, which keeps the tournament in memory. */
    bool (*is_watched)(void *state);
    void *context;
} tournament_observer;

/* It can change until the tournament starts, and so never while there are games. */
int tournament_delay_ms(const tournament *self);
/* The documents of docs/reference/tournaments.md. Listen to it to hear of changes. */
feed *tournament_feed(tournament *self, tournament_audience audience);
bool tournament_has_caster(const tournament *self, const player *who);
/* What the observer's `opened` returned. */
void *tournament_observer_state(const tournament *self);
