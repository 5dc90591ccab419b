/* Keeps every series going: each has its next event announced, its old ones cleared away and its
 * seasons settled. A series lives in the store alone, where each round of this is one transaction,
 * so a restart has nothing to take up. The loop then follows what the store has done. */
#pragma once

#include "server/people/roles.h"
#include "server/tournament/live/tournaments.h"
#include "server/tournament/series/rules.h"

/* What one round has done. */
typedef struct {
    int64_t now, clock_ms;           /* since 1970, and on the scheduler's clock */
    cJSON *made, *cleared, *stopped; /* ids of tournaments */
    cJSON *granted;
} series_round;

/* Embed it in its owner. */
typedef struct {
    store *store; /* NULL once it has stopped */
    tournaments *events;
    roles *roles;
    wakeup next;
    series_round round;
    bool needed;
    bool wants_daily_cup; /* set it to have the next round turn that on */
} series_upkeep;

void series_upkeep_start(series_upkeep *self, scheduler *clock, store *in, tournaments *events,
                         roles *granted);
/* Call it before tournaments_stop. Accepts one that is zeroed. */
void series_upkeep_stop(series_upkeep *self);

/* Whoever changes a series does a round in the same transaction. */
series_round series_round_begin(const series_upkeep *self);
/* The series' events that have not started will be called off. */
cc_status series_round_stop(database *db, series_round *round, const char *id, cc_error *err);
cc_status series_round_work(database *db, series_round *round, cc_error *err);
/* On the loop, once the transaction has been committed. */
void series_round_follow(const series_upkeep *self, const series_round *round);
void series_round_free(series_round *round);

/* Stores a new series or a change to one. `template` is a `create` entry. */
cc_status series_save(database *db, const char *id, const char *new_owner_id,
                      const series_rules *rules, const cJSON *template, cc_error *err);
