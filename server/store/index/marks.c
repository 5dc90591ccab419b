#include "server/store/index/marks.h"

#include <stdlib.h>

#include "server/base/text.h"
#include "server/caves/cave_facts.h"
#include "server/store/caves/pars.h"

enum { PAGE_ROWS = 1000 };

#define ON_CHANGE(table, event, row)                                                               \
    "CREATE TRIGGER " table "_after_" event " AFTER " event " ON " table " BEGIN"                  \
    "  DELETE FROM cave_changes WHERE cave_key = " row ".cave_key;"                                \
    "  INSERT INTO cave_changes (cave_key) VALUES (" row ".cave_key); END;"
#define ON_ANY_CHANGE(table)                                                                       \
    ON_CHANGE(table, "insert", "new")                                                              \
    ON_CHANGE(table, "update", "new") ON_CHANGE(table, "delete", "old")

/* clang-format off */
const char CAVE_CHANGES_MIGRATION[] =
    "CREATE TABLE cave_changes (number INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  cave_key TEXT NOT NULL UNIQUE);"
    "INSERT INTO cave_changes (cave_key)"
    "  SELECT cave_key FROM cave_stats UNION SELECT cave_key FROM pars;"
    ON_ANY_CHANGE("cave_stats")
    ON_ANY_CHANGE("pars");
/* clang-format on */

void marks_free(mark_table *self) {
    db_close(self->db);
    tdestroy(self->by_key.root, free);
}

cave_marks *marks_of(mark_table *self, const char *key) {
    char cut[CAVE_KEY_SIZE];
    text_copy(cut, sizeof cut, key);
    cave_marks *marks = key_tree_find(&self->by_key, cut);
    if (marks || !(marks = calloc(1, sizeof *marks)))
        return marks;
    memcpy(marks->key, cut, sizeof cut);
    if (key_tree_add(&self->by_key, marks))
        return marks;
    free(marks);
    return NULL;
}

static cc_status connect_to_store(mark_table *self, cc_error *err) {
    if (self->db)
        return CC_OK;
    cc_status status = store_connect(self->store, &self->db, err);
    return status ? status : db_use_little_memory(self->db, err);
}

enum { NUMBER, KEY, PLAYS, LIKES, CLEARED, WON, BY_SOLVER, EFFORT };

static int column(const cJSON *row, int index) {
    return cJSON_GetArrayItem(row, index)->valueint;
}

/* An author's replay shows that a cave can be won, but not how hard that is. */
static void take_change(cave_marks *marks, const cJSON *row) {
    bool won = column(row, WON), by_solver = column(row, BY_SOLVER);
    int effort = column(row, EFFORT);
    marks->plays = column(row, PLAYS);
    marks->likes = column(row, LIKES);
    marks->cleared = column(row, CLEARED) > 0;
    marks->solver = won ? SOLVER_WON : effort >= PAR_FULL_EFFORT ? SOLVER_FAILED : SOLVER_UNTRIED;
    if (by_solver)
        marks->difficulty = effort <= PAR_QUICK_EFFORT ? DIFFICULTY_EASY : DIFFICULTY_MEDIUM;
    else
        marks->difficulty = marks->solver == SOLVER_FAILED ? DIFFICULTY_HARD : DIFFICULTY_UNRATED;
}

void marks_catch_up(mark_table *self) {
    for (int count = PAGE_ROWS; count == PAGE_ROWS && !connect_to_store(self, NULL);) {
        cJSON *rows = cJSON_CreateArray(), *row;
        db_json_rows(self->db,
                     "SELECT json_array(number, c.cave_key, plays, likes, cleared, solved,"
                     "  source IS 'solver', effort)"
                     " FROM cave_changes c LEFT JOIN cave_stats s ON s.cave_key = c.cave_key"
                     " LEFT JOIN pars p ON p.cave_key = c.cave_key AND level = 1"
                     " WHERE number > ?1 ORDER BY number LIMIT ?2",
                     DB_ARGS(DB_INT(self->latest_change), DB_INT(PAGE_ROWS)), rows, NULL);
        count = cJSON_GetArraySize(rows);
        cJSON_ArrayForEach(row, rows) {
            cave_marks *marks = marks_of(self, cJSON_GetArrayItem(row, KEY)->valuestring);
            if (marks)
                take_change(marks, row);
            self->latest_change = (int64_t)cJSON_GetArrayItem(row, NUMBER)->valuedouble;
        }
        cJSON_Delete(rows);
    }
}

static cc_status flag_keys(mark_table *self, const char *sql, const db_value *args,
                           personal_mark kind, uint32_t search, cc_error *err) {
    cc_buffer keys = {0};
    cc_status status = connect_to_store(self, err);
    if (!status)
        status = db_text(self->db, sql, args, &keys, err);
    for (char *rest = (char *)keys.bytes; !status && rest;) {
        cave_marks *marks = key_tree_find(&self->by_key, strsep(&rest, ","));
        if (marks)
            marks->mine[kind] = search;
    }
    cc_buffer_free(&keys);
    return status;
}

#define KEYS_OF_PLAYER(table) "SELECT group_concat(cave_key) FROM " table " WHERE player_id = ?1"
#define AMONG " AND cave_key IN (SELECT value FROM json_each(?2))"

cc_status marks_flag_mine(mark_table *self, const char *player_id, personal_mark kind,
                          uint32_t search, cc_error *err) {
    const char *sql = kind == MINE_CLEARED ? KEYS_OF_PLAYER("clears") : KEYS_OF_PLAYER("likes");
    return flag_keys(self, sql, DB_ARGS(DB_TEXT(player_id)), kind, search, err);
}

cc_status marks_flag_mine_among(mark_table *self, const char *player_id, const char *keys,
                                uint32_t search, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(player_id), DB_TEXT(keys));
    cc_status status =
        flag_keys(self, KEYS_OF_PLAYER("clears") AMONG, args, MINE_CLEARED, search, err);
    return status ? status
                  : flag_keys(self, KEYS_OF_PLAYER("likes") AMONG, args, MINE_LIKED, search, err);
}
