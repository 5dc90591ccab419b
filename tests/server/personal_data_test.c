#include "server/store/people/personal_data.h"

#include "server/store/schema.h"
#include "tests/support/test.h"

/* Columns that refer to `players`, or whose names suggest a player, and are not listed. */
static void find_unlisted(database *db, cc_buffer *out) {
    cc_buffer listed = {0};
    for (const personal_column *each = PERSONAL_COLUMNS; each->table; each++)
        cc_buffer_printf(&listed, " %s.%s ", each->table, each->column);
    assert_ok(
        db_text(db,
                "SELECT group_concat(t.name || '.' || c.name) FROM sqlite_schema t,"
                "  pragma_table_xinfo(t.name) c"
                " WHERE t.type = 'table' AND NOT instr(?1, ' ' || t.name || '.' || c.name || ' ')"
                " AND (c.name IN (SELECT \"from\" FROM pragma_foreign_key_list(t.name)"
                "    WHERE \"table\" IN ('players', 'accounts'))"
                "  OR c.type = 'TEXT' AND (c.name GLOB '*_id' OR c.name GLOB '*_by'"
                "    OR c.name GLOB '*player*' OR c.name = 'token_hash'))"
                " AND c.name NOT IN ('set_id', 'room_id', 'run_id', 'speedrun_id', 'tournament_id')"
                " AND t.name || '.' || c.name NOT IN ('players.token_hash', 'devices.token_hash')",
                DB_ARGS(DB_TEXT(cc_buffer_text(&listed))), out, NULL));
    cc_buffer_free(&listed);
}

static database *open_empty(void) {
    database *db;
    assert_ok(db_open(":memory:", DB_READ_WRITE, &db, NULL));
    assert_ok(schema_migrate(db, NULL));
    return db;
}

static void every_column_with_a_players_id_is_listed(void **state) {
    (void)state;
    database *db = open_empty();
    cc_buffer unlisted = {0};
    find_unlisted(db, &unlisted);
    if (unlisted.size)
        fail_msg("add to PERSONAL_COLUMNS: %s", cc_buffer_text(&unlisted));
    assert_ok(db_script(db, "CREATE TABLE new (fan TEXT REFERENCES players, idol_id TEXT)", NULL));
    find_unlisted(db, &unlisted);
    assert_string_equal(cc_buffer_text(&unlisted), "new.fan,new.idol_id");
    cc_buffer_free(&unlisted);
    db_close(db);
}

static void every_listed_column_can_be_downloaded_and_erased(void **state) {
    (void)state;
    database *db = open_empty();
    const player who = {.id = "1", .hash = "12"};
    cc_buffer text = {0};
    cc_error err;
    bool done = false;
    if (personal_data_export(db, &who, &text, &err) ||
        personal_data_erase_some(db, &who, &done, &err))
        fail_msg("%s", err.message);
    assert_true(done);
    assert_contains(cc_buffer_text(&text), "\"devices\":[]");
    cc_buffer_free(&text);
    db_close(db);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_column_with_a_players_id_is_listed),
        cmocka_unit_test(every_listed_column_can_be_downloaded_and_erased),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
