#include "server/store/people/names.h"

#include "server/base/erasure.h"
#include "server/base/name_keys.h"
#include "server/store/boards/recordings.h"

const char CHOSEN_NAMES_MIGRATION[] =
    "ALTER TABLE players ADD COLUMN name_chosen INTEGER NOT NULL DEFAULT 0;";

const char NAME_KEYS_MIGRATION[] =
    "ALTER TABLE players ADD COLUMN first_key TEXT;"
    "ALTER TABLE players ADD COLUMN second_key TEXT;"
    "ALTER TABLE players ADD COLUMN lost_name TEXT;"
    "UPDATE players SET first_key = name_key(name, 0), second_key = name_key(name, 1);"
    "CREATE INDEX players_by_first_key ON players (first_key);"
    "CREATE INDEX players_by_second_key ON players (second_key);";

const char NAME_KEYS_VERSION_MIGRATION[] = "CREATE TABLE name_keys_version (version TEXT NOT NULL);"
                                           "INSERT INTO name_keys_version VALUES ('');";

/* Where two claimed names have come to read alike, whoever has a key keeps it. */
static const char RENEW_KEYS[] =
    "UPDATE players SET first_key = name_key(name, 0), second_key = name_key(name, 1);"
    "INSERT OR IGNORE INTO claimed_keys"
    "  SELECT first_key, id FROM accounts JOIN players ON id = player_id"
    "  UNION ALL SELECT second_key, id FROM accounts JOIN players ON id = player_id;";

cc_status names_renew_keys(database *db, cc_error *err) {
    int64_t stale = 0;
    cc_status status =
        db_int(db, "UPDATE name_keys_version SET version = ?1 WHERE version != ?1 RETURNING 1",
               DB_ARGS(DB_TEXT(NAME_KEYS_VERSION)), &stale, err);
    return status || !stale ? status : db_script(db, RENEW_KEYS, err);
}

/* Others than ?1 with a name that reads like the one whose keys are ?2 and ?3. */
#define READS_ALIKE "id != ?1 AND (first_key IN (?2, ?3) OR second_key IN (?2, ?3))"

static cc_status is_claimed_by_another(database *db, const player *who, int64_t *claimed,
                                       cc_error *err) {
    name_keys keys = name_keys_of(who->name);
    return db_int(db, "SELECT count(*) FROM claimed_keys WHERE key IN (?2, ?3) AND player_id != ?1",
                  DB_ARGS(DB_TEXT(who->id), DB_TEXT(keys.key[0]), DB_TEXT(keys.key[1])), claimed,
                  err);
}

typedef enum { NAME_USED, NAME_CHOSEN, NAME_LOST } name_source;

static cc_status write_name(database *db, const player *who, name_source source,
                            const char *lost_name, cc_error *err) {
    name_keys keys = name_keys_of(who->name);
    return db_run(
        db,
        "INSERT INTO players (id, token_hash, name, first_key, second_key, name_chosen, lost_name)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (token_hash) DO UPDATE"
        " SET name = ?3, first_key = ?4, second_key = ?5, name_chosen = max(name_chosen, ?6),"
        "  lost_name = ?7 WHERE ?8 OR (NOT name_chosen AND name != ?3)",
        DB_ARGS(DB_TEXT(who->id), DB_TEXT(who->hash), DB_TEXT(who->name), DB_TEXT(keys.key[0]),
                DB_TEXT(keys.key[1]), DB_INT(source == NAME_CHOSEN), DB_TEXT(lost_name),
                DB_INT(source != NAME_USED)),
        err);
}

static cc_status write_free_name(database *db, const player *who, name_source source,
                                 cc_error *err) {
    player named = *who;
    int64_t claimed = 0;
    int attempts = 0;
    cc_status status;
    while (!(status = is_claimed_by_another(db, &named, &claimed, err)) && claimed)
        name_with_number(&named, who->name, attempts++);
    return status ? status : write_name(db, &named, source, attempts ? who->name : NULL, err);
}

cc_status names_save_used(database *db, const player *who, cc_error *err) {
    return write_free_name(db, who, NAME_USED, err);
}

cc_status names_read_player(database *db, player *who, cc_error *err) {
    cJSON *row = NULL;
    cc_status status = db_json(db, "SELECT json_array(token_hash, name) FROM players WHERE id = ?1",
                               DB_ARGS(DB_TEXT(who->id)), &row, err);
    if (row) {
        text_copy(who->hash, sizeof who->hash, row->child->valuestring);
        text_copy(who->name, sizeof who->name, row->child->next->valuestring);
    } else if (!status) {
        status = cc_fail(err, CC_NOT_FOUND, "there is no such player");
    }
    cJSON_Delete(row);
    return status;
}

static cc_status reserve_for_account(database *db, const player *owner, cc_error *err) {
    if (names_read_alike(owner->name, DELETED_NAME))
        return cc_fail(err, CC_CONFLICT, "that name is kept for players who have been deleted");
    name_keys keys = name_keys_of(owner->name);
    const db_value *args = DB_ARGS(DB_TEXT(owner->id), DB_TEXT(keys.key[0]), DB_TEXT(keys.key[1]));
    cJSON *guests = cJSON_CreateArray();
    cc_status status = db_run(db, "DELETE FROM claimed_keys WHERE player_id = ?1",
                              DB_ARGS(DB_TEXT(owner->id)), err);
    if (!status)
        status =
            db_run(db, "INSERT INTO claimed_keys VALUES (?2, ?1), (?3, ?1) ON CONFLICT DO NOTHING",
                   args, err);
    if (!status)
        status = db_json_rows(db, "SELECT json_quote(id) FROM players WHERE " READS_ALIKE, args,
                              guests, err);
    for (const cJSON *id = cJSON_GetArrayItem(guests, 0); !status && id; id = id->next) {
        player guest = {0};
        text_copy(guest.id, sizeof guest.id, id->valuestring);
        status = names_read_player(db, &guest, err);
        if (!status)
            status = write_free_name(db, &guest, NAME_LOST, err);
    }
    cJSON_Delete(guests);
    return status;
}

cc_status names_save_chosen(database *db, const player *who, cc_error *err) {
    int64_t claimed = 0, has_account = 0;
    cc_status status = is_claimed_by_another(db, who, &claimed, err);
    if (!status && claimed)
        return cc_fail(err, CC_CONFLICT, NAME_IS_CLAIMED_MESSAGE);
    if (!status)
        status = write_name(db, who, NAME_CHOSEN, NULL, err);
    if (!status)
        status = db_int(db, "SELECT 1 FROM accounts WHERE player_id = ?1",
                        DB_ARGS(DB_TEXT(who->id)), &has_account, err);
    return status || !has_account ? status : reserve_for_account(db, who, err);
}

static cc_status replace_in_recordings(database *db, const db_value *args, cc_error *err) {
    cc_status status =
        db_run(db,
               "UPDATE replays SET file = json_set(file, (SELECT fullkey || '.name'"
               "  FROM json_each(file, '$.seats') WHERE value ->> 'seat' = found.seat), ?2)"
               " FROM (SELECT match_id, seat" RECORDINGS_OF_PLAYER ") found"
               " WHERE replays.match_id = found.match_id",
               args, err);
    return status ? status
                  : db_run(db,
                           "UPDATE entrants SET name = ?2 WHERE (match_id, seat) IN"
                           " (SELECT match_id, seat" RECORDINGS_OF_PLAYER ")",
                           args, err);
}

cc_status names_replace_in_matches(database *db, const player *who, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(who->id), DB_TEXT(who->name));
    cc_status status = replace_in_recordings(db, args, err);
    if (!status)
        status = db_run(db,
                        "UPDATE replays SET file = json_set(file, (SELECT fullkey || '.name'"
                        "  FROM json_each(file, '$.seats') WHERE value ->> 'player' = ?1), ?2)"
                        " WHERE match_id IN (SELECT match_id FROM entrants WHERE player_id = ?1 "
                        "AND name != ?2)",
                        args, err);
    return status ? status
                  : db_run(db, "UPDATE entrants SET name = ?2 WHERE player_id = ?1", args, err);
}
