#include <string.h>

#include "server/store/people/personal_data.h"
#include "server/store/queries.h"

enum { REPLAYS_BYTE_LIMIT = 32 << 20 };

/* Appends `"name":` and the JSON that `sql` gives. */
static cc_status add_field(database *db, const char *name, const char *sql, const db_value *args,
                           cc_buffer *out, cc_error *err) {
    cc_buffer_printf(out, ",\n\"%s\":", name);
    return db_text(db, sql, args, out, err);
}

static cc_status add_rows(database *db, const personal_column *of, const player *who,
                          cc_buffer *out, cc_error *err) {
    cc_buffer sql = {0};
    cc_buffer_printf(&sql, "SELECT json_group_array(json_object(");
    cc_status status =
        db_text(db,
                "SELECT group_concat(format('%Q, \"%w\"', name, name)) FROM pragma_table_info(?1)"
                " WHERE name != ?2 AND (?3 = '*' OR instr(', ' || ?3 || ',', ', ' || name || ','))",
                DB_ARGS(DB_TEXT(of->table), DB_TEXT(of->column), DB_TEXT(of->exported)), &sql, err);
    cc_buffer_printf(&sql, ")) FROM %s WHERE %s = ?1", of->table, of->column);
    const char *key = strcmp(of->column, "token_hash") == 0 ? who->hash : who->id;
    if (!status)
        status = add_field(db, of->table, cc_buffer_text(&sql), DB_ARGS(DB_TEXT(key)), out, err);
    cc_buffer_free(&sql);
    return status;
}

static const struct {
    const char *name, *sql;
} JOINED[] = {
    {"matches",
     "SELECT json_group_array(json_object('id', CAST(m.id AS TEXT), 'mode', mode, 'level', level,"
     "  'finished_at', finished_at, 'ranked', ranked, 'set', set_id, 'cave', cave_name,"
     "  'cave_key', cave_key, 'name', name, 'rank', rank, 'status', status, 'time_ms', time_ms,"
     "  'score', score, 'diamonds', diamonds, 'deaths', deaths, 'kills', kills))"
     " FROM entrants CROSS JOIN matches m ON m.id = match_id WHERE player_id = ?1"},
    {"published_versions",
     "SELECT json_group_array(json_object('number', number, 'version', v.version, 'name', name,"
     "  'published_at', published_at, 'bdcff', bdcff))"
     " FROM published JOIN published_versions v USING (number) WHERE author_id = ?1"},
    /* Entries are made before the start, so no delay holds them back. */
    {"tournaments", "SELECT json_group_array(DISTINCT tournament) FROM tournament_log"
                    " WHERE game IS NULL AND instr(entry, ?1) AND entry ->> 'type' = 'enter'"},
};

/* Newest first, for as long as they fit. Every match's can also be downloaded by its id. */
static cc_status add_replays(database *db, const player *who, cc_buffer *out, cc_error *err) {
    size_t limit = out->size + REPLAYS_BYTE_LIMIT;
    cc_status status = CC_OK;
    cc_buffer_printf(out, ",\n\"replays\":{");
    for (int64_t before = INT64_MAX; !status && out->size < limit;) {
        int64_t id = 0;
        status = db_int(db,
                        "SELECT match_id FROM entrants JOIN replays USING (match_id)"
                        " WHERE player_id = ?1 AND match_id < ?2 ORDER BY match_id DESC LIMIT 1",
                        DB_ARGS(DB_TEXT(who->id), DB_INT(before)), &id, err);
        if (status || !id)
            break;
        cc_buffer_printf(out, "%s\n\"%lld\":", before == INT64_MAX ? "" : ",", (long long)id);
        status = query_replay(db, id, who->id, out, err);
        before = id;
    }
    cc_buffer_printf(out, "}");
    return status;
}

cc_status personal_data_export(database *db, const player *who, cc_buffer *out, cc_error *err) {
    cc_status status = CC_OK;
    cc_buffer_printf(out, "{\"format\":\"cavecast-player\",\"version\":1,\"player\":\"%s\"",
                     who->id);
    for (const personal_column *each = PERSONAL_COLUMNS; !status && each->table; each++)
        if (each->exported)
            status = add_rows(db, each, who, out, err);
    for (size_t i = 0; !status && i < CC_COUNT_OF(JOINED); i++)
        status = add_field(db, JOINED[i].name, JOINED[i].sql, DB_ARGS(DB_TEXT(who->id)), out, err);
    if (!status)
        status = add_replays(db, who, out, err);
    cc_buffer_printf(out, "}\n");
    return status;
}
