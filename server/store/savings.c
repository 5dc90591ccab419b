#include "server/store/savings.h"

/* Savings are in the table `lockers`. `contents` is a JSON object with a number for each of the
 * mode's carried fields. */
const char SAVINGS_MIGRATION[] =
    "CREATE TABLE lockers ("
    "  token_hash TEXT NOT NULL, game TEXT NOT NULL, room_id TEXT NOT NULL,"
    "  contents TEXT NOT NULL DEFAULT '{}', PRIMARY KEY (token_hash, game)) WITHOUT ROWID;";

#define OF_PLAYER " WHERE token_hash = ?1 AND game = ?2"

cc_status savings_claim(database *db, savings_key key, cc_carried *contents, cc_buffer *former,
                        cc_error *err) {
    db_value hash = DB_TEXT(key.token_hash), game = DB_TEXT(cc_mode_game(key.rules));
    cc_status status =
        db_text(db, "SELECT room_id FROM lockers" OF_PLAYER, DB_ARGS(hash, game), former, err);
    if (!status)
        status = db_run(db,
                        "INSERT INTO lockers (token_hash, game, room_id) VALUES (?1, ?2, ?3)"
                        " ON CONFLICT DO UPDATE SET room_id = ?3",
                        DB_ARGS(hash, game, DB_TEXT(key.room_id)), err);
    const cc_carried_field *fields = cc_mode_carried(key.rules);
    for (int i = 0; !status && fields[i].name; i++) {
        int64_t value = 0;
        status = db_int(db, "SELECT max(0, min(contents ->> ?3, ?4)) FROM lockers" OF_PLAYER,
                        DB_ARGS(hash, game, DB_TEXT(fields[i].name), DB_INT(fields[i].max)), &value,
                        err);
        contents->values[i] = (int32_t)value;
    }
    return status;
}

cc_status savings_store(database *db, savings_key key, const cc_carried *contents, cc_error *err) {
    const cc_carried_field *fields = cc_mode_carried(key.rules);
    cc_status status = CC_OK;
    for (int i = 0; !status && fields[i].name; i++) {
        int64_t held = 0;
        status = db_int(db,
                        "UPDATE lockers SET contents = json_set(contents, '$.' || ?4, ?5)" OF_PLAYER
                        " AND room_id = ?3 RETURNING 1",
                        DB_ARGS(DB_TEXT(key.token_hash), DB_TEXT(cc_mode_game(key.rules)),
                                DB_TEXT(key.room_id), DB_TEXT(fields[i].name),
                                DB_INT(contents->values[i])),
                        &held, err);
        if (!status && !held)
            status = cc_fail(err, CC_CONFLICT, "another room holds the savings");
    }
    return status;
}
