#include "server/store/moderation/chat_rules.h"

const char CHAT_RULES_MIGRATION[] =
    "CREATE TABLE chat_rules (change INTEGER PRIMARY KEY, chat TEXT NOT NULL UNIQUE,"
    "  rules TEXT NOT NULL);";

cc_status chat_rules_save(database *db, const char *chat_id, const char *json, cc_error *err) {
    if (!json)
        return db_run(db, "DELETE FROM chat_rules WHERE chat = ?1", DB_ARGS(DB_TEXT(chat_id)), err);
    cc_status status = db_run(db, "REPLACE INTO chat_rules (chat, rules) VALUES (?1, ?2)",
                              DB_ARGS(DB_TEXT(chat_id), DB_TEXT(json)), err);
    return status
               ? status
               : db_run(db,
                        "DELETE FROM chat_rules WHERE change <="
                        "  (SELECT change FROM chat_rules ORDER BY change DESC LIMIT 1 OFFSET ?1)",
                        DB_ARGS(DB_INT(STORED_CHAT_RULES_LIMIT)), err);
}

cc_status chat_rules_read(database *db, cJSON *array, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_object('chat', chat, 'rules', json(rules)) FROM chat_rules",
                        NULL, array, err);
}
