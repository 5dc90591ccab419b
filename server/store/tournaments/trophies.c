#include "server/store/tournaments/trophies.h"

/* A trophy has a `tournament`, a `series` and a `season`, or all three if it is from an event of a
 * series. A tournament that has no summary is read at the next start, which gives its trophies. */
const char TROPHIES_MIGRATION[] =
    "CREATE TABLE trophies (player_id TEXT NOT NULL, rank INTEGER NOT NULL,"
    "  field INTEGER NOT NULL, title TEXT NOT NULL, won_at INTEGER NOT NULL,"
    "  tournament TEXT, series TEXT, season TEXT);"
    "CREATE INDEX trophies_by_player ON trophies (player_id, won_at);"
    "CREATE INDEX trophies_by_tournament ON trophies (tournament, series, season);"
    "UPDATE tournaments SET summary = NULL;";

cc_status trophies_delete(database *db, const char *tournament, cc_error *err) {
    return db_run(db, "DELETE FROM trophies WHERE tournament = ?1", DB_ARGS(DB_TEXT(tournament)),
                  err);
}

cc_status trophies_save(database *db, const char *tournament, int count, const char *outcome,
                        cc_error *err) {
    cc_status status = trophies_delete(db, tournament, err);
    if (status)
        return status;
    return db_run(db,
                  "INSERT INTO trophies (player_id, rank, field, title, won_at, tournament, series,"
                  "  season)"
                  " SELECT value ->> 'player', value ->> 'rank', ?3 ->> 'field', ?3 ->> 'name', at,"
                  "  ?1, ?3 ->> '$.series.id', ?3 ->> '$.series.season'"
                  " FROM (SELECT entry ->> 'at' AS at FROM tournament_log"
                  "  WHERE tournament = ?1 AND seq <= ?2 AND entry ->> 'type' NOT IN"
                  "   ('settings', 'link', 'add_caster', 'remove_caster')"
                  "  ORDER BY seq DESC LIMIT 1), json_each(?3, '$.placings')"
                  " WHERE value ->> 'rank' <= 3",
                  DB_ARGS(DB_TEXT(tournament), DB_INT(count), DB_TEXT(outcome)), err);
}

cc_status query_player_trophies(database *db, const query_terms *terms, cJSON **out,
                                cc_error *err) {
    return db_json(
        db,
        "SELECT json_object('total', count(*), 'gold', count(*) FILTER (WHERE rank = 1),"
        " 'silver', count(*) FILTER (WHERE rank = 2), 'bronze', count(*) FILTER (WHERE rank = 3),"
        " 'items', json((SELECT json_group_array(json_object("
        "   'kind', iif(tournament IS NULL, 'season', 'tournament'), 'title', title, 'rank', rank,"
        "   'field', field, 'won_at', won_at, 'season', season,"
        "   'series', (SELECT id FROM series WHERE id = series),"
        "   'tournament', (SELECT id FROM tournaments WHERE id = tournament)))"
        "  FROM (SELECT * FROM trophies WHERE player_id = ?1"
        "   ORDER BY won_at DESC, tournament LIMIT ?2 OFFSET ?3))))"
        " FROM trophies WHERE player_id = ?1",
        DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->limit), DB_INT(terms->offset)), out, err);
}
