/* Follows the feed of a duel or a heat, and calls out its moments as they happen. */
#pragma once

#include "core/director/plan.h"
#include "core/wire/mirror.h"
#include "server/feed/feed.h"

typedef struct {
    void (*on_moment)(void *context, cc_moment_kind kind);
    /* May be NULL. Runs after the record has been applied. */
    void (*on_record)(void *context, const cc_record *record);
    void *context;
} spotter_hooks;

/* Embed it in its owner. `mirror` and `phase` are for reading. */
typedef struct {
    cc_mirror *mirror;
    cc_game_phase phase;
    spotter_hooks hooks;
    feed_listener listener;
    feed_cursor cursor;
    int leader;   /* the last seat to have been ahead alone, or CC_NOBODY */
    bool decided; /* its finish has been called */
} spotter;

/* False if out of memory. With no `source`, it is given its records by spotter_apply. */
bool spotter_start(spotter *self, feed *source, spotter_hooks hooks);
void spotter_apply(spotter *self, const cc_record *record);
/* Accepts one that is zeroed. */
void spotter_stop(spotter *self);
/* How near the game looks to a finish, and how close, up to CC_MAX_TENSION. */
int spotter_tension(const spotter *self);
/* Whether a moment is the one that decides the game, as far as it has gone: a race at the exit, and
 * a duel for diamonds when the lead last changes hands. `has_one`: an earlier moment was. */
bool spotter_decides(const spotter *self, cc_moment_kind kind, bool has_one);
/* Each player has a board of their own. */
bool spotter_is_race(const spotter *self);
