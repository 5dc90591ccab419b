/* Each table is read backwards along its index of matches, and only so far. */
#include "server/store/boards/boards.h"
#include "server/store/caves/published.h"

#define LATEST(table, match_id, key)                                                               \
    "SELECT max(m.id), b." key " AS key, m.level, set_id, set_name, cave_number, cave_name"        \
    " FROM (SELECT * FROM " table " ORDER BY " match_id " DESC LIMIT 2000) b"                      \
    " CROSS JOIN matches m ON m.id = b." match_id " WHERE m.mode = 'solo'"                         \
    "  AND set_id NOT IN ('" DAILY_SET_ID "', '" FRESH_SET_ID "')"                                 \
    "  AND NOT " ON_REMOVED_CAVE(                                                                  \
        "m.set_id", "m.cave_number") " GROUP BY key, m.level ORDER BY 1 DESC LIMIT 12"

#define SETS(table)                                                                                \
    "SELECT json_group_array(json_object('set', set_id, 'set_name', set_name,"                     \
    " 'key', key, 'level', level)) FROM (" LATEST(table, "last_match_id", "set_key") ")"

#define CAVES(table)                                                                               \
    "SELECT json_group_array(json_object('set', set_id, 'set_name', set_name,"                     \
    " 'number', cave_number, 'name', cave_name, 'key', key, 'level', level,"                       \
    " 'top', json((SELECT json_group_array(json_object('player', player_id, 'time_ms', cost,"      \
    "   'name', (SELECT name FROM players WHERE id = player_id))) FROM (SELECT * FROM " table " t" \
    "  WHERE t.cave_key = c.key AND t.level = c.level AND measure = 'time'"                        \
    "  ORDER BY cost, tie, match_id LIMIT 3)))))"                                                  \
    " FROM (" LATEST(table, "match_id", "cave_key") ") c"

cc_status query_active_boards(database *db, cJSON **out, cc_error *err) {
    static const struct {
        const char *name, *sql;
    } LISTS[] = {
        {"caves", CAVES("bests")},
        {"program_caves", CAVES("program_bests")},
        {"totals", SETS("totals")},
        {"speedruns", SETS("speedruns")},
    };
    cc_status status = CC_OK;
    *out = cJSON_CreateObject();
    for (size_t i = 0; !status && i < CC_COUNT_OF(LISTS); i++) {
        cJSON *list = NULL;
        status = db_json(db, LISTS[i].sql, NULL, &list, err);
        cJSON_AddItemToObject(*out, LISTS[i].name, list);
    }
    return status;
}
