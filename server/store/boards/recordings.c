#include "server/store/boards/recordings.h"

#include "server/base/glicko.h"
#include "server/store/queries.h"
#include "server/store/schema.h"

enum { GAMES_SEARCHED = 3000 /* of each mode */, LONGEST_RUN_MS = 3 * 60 * 1000 };

#define LATEST(mode)                                                                               \
    "SELECT * FROM (SELECT id, ranked, level, set_id, cave_key FROM matches"                       \
    " WHERE mode = '" mode "' ORDER BY id DESC LIMIT ?3)"
#define RATING_OF(player)                                                                          \
    "ifnull((SELECT rating FROM ratings WHERE mode = 'race' AND player_id = " player               \
    "), " IN_SQL(GLICKO_START_RATING) ")"

/* How unlike the player's own a run is, in rating points. Where they have cleared the cave, a tenth
 * off their best time counts as 100; where they have not, that is taken to be a fifth. */
#define DISTANCE                                                                                   \
    "abs(" RATING_OF("e.player_id") " - " RATING_OF(                                               \
        "?1") ") + ifnull("                                                                        \
              " (SELECT 1000 * abs(e.time_ms - cost) / cost FROM bests WHERE cave_key = "          \
              "m.cave_key"                                                                         \
              "  AND level = ?2 AND measure = 'time' AND player_id = ?1), 200)"

/* Players' own caves may be withdrawn, and a daily or a fresh one should be met unseen. A cave
 * gains by a full field and by being made for racing, and chance varies it from one request to the
 * next. */
static const char FIND[] =
    "WITH runs AS MATERIALIZED (SELECT m.id, e.seat, cave_key, set_id, min(" DISTANCE
    ") AS distance"
    "  FROM (" LATEST("race") " UNION ALL " LATEST(
        "solo") ") m"
                "  CROSS JOIN entrants e ON e.match_id = m.id"
                "  WHERE ranked AND level = ?2 AND status = 'exited' AND bot IS NULL AND "
                "e.player_id <> ?1"
                "   AND time_ms <= ?4 AND set_id NOT IN"
                "    ('" COMMUNITY_SET_ID "', '" DAILY_SET_ID "', '" FRESH_SET_ID "')"
                "  GROUP BY cave_key, e.player_id)"
                " SELECT json_array(id, seat) FROM runs WHERE cave_key = (SELECT cave_key FROM runs"
                "  GROUP BY cave_key ORDER BY min(distance) - 50 * min(count(*), 3)"
                "   - 100 * max(set_id = 'races') + abs(random() % 150) LIMIT 1)"
                " ORDER BY distance LIMIT ?5";

static cc_status add_recording(database *db, const cJSON *found, recordings *out, cc_error *err) {
    recording *run = &out->runs[out->count];
    cc_status status =
        query_match_file(db, (int64_t)found->child->valuedouble, "", &run->file, err);
    if (status)
        return status;
    out->count++;
    for (int i = 0; i < run->file.setup.seat_count; i++)
        if (run->file.entrants[i].seat == found->child->next->valueint)
            run->seat = i;
    return CC_OK;
}

cc_status recordings_find(database *db, const char *player_id, int level, recordings *out,
                          cc_error *err) {
    *out = (recordings){0};
    cJSON *rows = cJSON_CreateArray();
    cc_status status =
        db_json_rows(db, FIND,
                     DB_ARGS(DB_TEXT(player_id), DB_INT(level), DB_INT(GAMES_SEARCHED),
                             DB_INT(LONGEST_RUN_MS), DB_INT(CC_COUNT_OF(out->runs))),
                     rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next)
        status = add_recording(db, row, out, err);
    cJSON_Delete(rows);
    return status;
}
