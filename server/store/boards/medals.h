/* Medals are not stored. They follow from a player's best time and the cave's par whenever they are
 * read, so they hold for games of any age, and go with a game that is voided. */
#pragma once

#include "server/store/queries.h"

extern const char MEDALS_MIGRATION[];

/* SQL expressions. A medal's time is a share of the par, rounded up to a tenth of a second. */
#define MEDAL_MS(par_ms, percent) "((" par_ms " * " #percent " + 9999) / 10000 * 100)"
#define GOLD_MS(par_ms) MEDAL_MS(par_ms, 100)
#define SILVER_MS(par_ms) MEDAL_MS(par_ms, 135)
#define BRONZE_MS(par_ms) MEDAL_MS(par_ms, 200)
/* 'gold', 'silver', 'bronze' or NULL. */
#define MEDAL_OF(time_ms, par_ms)                                                                  \
    "(CASE WHEN " time_ms                                                                          \
    " <= " GOLD_MS(par_ms) " THEN 'gold'"                                                          \
                           " WHEN " time_ms                                                        \
                           " <= " SILVER_MS(par_ms) " THEN 'silver'"                               \
                                                    " WHEN " time_ms                               \
                                                    " <= " BRONZE_MS(par_ms) " THEN 'bronze' END)"

json_query query_cave_medals;   /* player_id, level, cave_keys */
json_query query_player_medals; /* player_id, offset, limit */
