#include "server/store/boards/ratings.h"

#include "server/store/moderation/voids.h"
#include "tests/support/test.h"

static void the_published_example_comes_out(void **state) {
    (void)state;
    const glicko_game games[] = {
        {{1400, 30, 0.06}, 1, 1}, {{1550, 100, 0.06}, 0, 1}, {{1700, 300, 0.06}, 0, 1}};
    glicko after = glicko_after_games((glicko){1500, 200, 0.06}, games, 3);
    assert_float_equal(after.rating, 1464.06, 0.01); /* it rounds as it goes */
    assert_float_equal(after.deviation, 151.52, 0.005);
    assert_float_equal(after.volatility, 0.05999, 0.00001);
}

static void rest_adds_doubt_up_to_a_newcomers(void **state) {
    (void)state;
    assert_float_equal(glicko_after_rest((glicko){1500, 200, 0.06}, 1).deviation, 200.27, 0.005);
    assert_float_equal(glicko_after_rest((glicko){1500, 60, 0.06}, 1e6).deviation, 350, 0);
    assert_float_equal(glicko_after_rest((glicko){1500, 60, 0.06}, -5).deviation, 60, 0);
}

enum { PLAYERS = 7, MATCHES = 240 };

static database *open_with_players(void) {
    database *db;
    assert_ok(db_open(":memory:", DB_READ_WRITE, &db, NULL));
    assert_ok(schema_migrate(db, NULL));
    for (int i = 0; i < PLAYERS; i++)
        assert_ok(db_run(db, "INSERT INTO players (id, token_hash, name) VALUES (?1, ?1, ?1)",
                         DB_ARGS(DB_INT(i)), NULL));
    return db;
}

/* Even matches have two seats and odd ones three, and every fifth is versus. */
static void play(database *db, int id, bool reversed) {
    assert_ok(db_run(db,
                     "INSERT INTO matches (id, mode, level, duration_ms, ranked, finished_at)"
                     " VALUES (?1, iif(?1 % 5, 'race', 'versus'), 1, 1, 1,"
                     "  datetime('2020-01-01', ?1 || ' days'))",
                     DB_ARGS(DB_INT(id)), NULL));
    for (int seat = 0; seat < 2 + id % 2; seat++)
        assert_ok(db_run(db,
                         "INSERT INTO entrants (match_id, seat, name, player_id, rank, status,"
                         "  time_ms, score, diamonds, deaths, kills)"
                         " VALUES (?1, ?2, '', ?3, ?4, 'exited', 0, 0, 0, 0, 0)",
                         DB_ARGS(DB_INT(id), DB_INT(seat),
                                 DB_INT((id * id + seat * (1 + id % 3)) % PLAYERS),
                                 DB_INT(reversed ? 2 - seat : seat + 1)),
                         NULL));
    assert_ok(ratings_add_match(db, id, NULL));
}

static database *season(int left_out, int reversed) {
    database *db = open_with_players();
    for (int id = 1; id <= MATCHES; id++)
        if (id != left_out)
            play(db, id, id == reversed);
    return db;
}

/* Gives how many further calls it took. */
static int finish_recomputing(database *db) {
    for (int calls = 0;; calls++) {
        bool needed;
        assert_ok(ratings_need_recomputing(db, &needed, NULL));
        if (!needed)
            return calls;
        assert_ok(ratings_recompute(db, NULL));
    }
}

static void expect_ratings_of(database *db, database *expected) {
    static const char ALL[] = "SELECT group_concat(printf('%s %s %.9f %.9f %d', player_id, mode,"
                              " rating, deviation, games), char(10)) FROM ratings";
    cc_buffer texts[2] = {{0}};
    assert_ok(db_text(db, ALL, NULL, &texts[0], NULL));
    assert_ok(db_text(expected, ALL, NULL, &texts[1], NULL));
    assert_contains(cc_buffer_text(&texts[0]), "versus");
    assert_string_equal(cc_buffer_text(&texts[0]), cc_buffer_text(&texts[1]));
    cc_buffer_free(&texts[0]);
    cc_buffer_free(&texts[1]);
    db_close(expected);
}

static void a_void_or_a_ruling_leaves_what_that_history_would_have_given(void **state) {
    (void)state;
    int64_t count;
    database *db = season(0, 0);
    assert_ok(voids_add_match(db, 3, &count, NULL));
    assert_int_equal(finish_recomputing(db), 1);
    expect_ratings_of(db, season(3, 0));

    /* Nor does it matter if matches are pruned, or one is played before it has finished. */
    assert_ok(voids_lift_match(db, 3, &count, NULL));
    assert_ok(db_script(
        db, "DELETE FROM entrants WHERE match_id > 9; DELETE FROM matches WHERE id > 9", NULL));
    assert_ok(ratings_award(db, 2, 0, NULL));
    database *expected = season(0, 2);
    play(db, MATCHES + 1, false);
    play(expected, MATCHES + 1, false);
    finish_recomputing(db);
    expect_ratings_of(db, expected);
    db_close(db);
}

static void the_history_has_each_match_that_counts(void **state) {
    (void)state;
    int64_t count;
    cJSON *json;
    database *db = open_with_players();
    for (int id = 14; id <= 42; id += 14) /* player 0 wins all three */
        play(db, id, false);
    assert_ok(voids_add_match(db, 14, &count, NULL));
    assert_ok(query_rating_history(db, &(query_terms){.player_id = "0"}, &json, NULL));
    char *text = cJSON_PrintUnformatted(json);
    assert_contains(text, "\"race\":[{\"match\":\"28\",\"at\":\"2020-01-29T00:00:00Z\","
                          "\"rating\":1662,\"deviation\":290},{\"match\":\"42\"");
    assert_contains(text, "\"games\":2,\"provisional\":true},\"versus\":null");
    cJSON_free(text);
    cJSON_Delete(json);
    db_close(db);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_example_comes_out),
        cmocka_unit_test(rest_adds_doubt_up_to_a_newcomers),
        cmocka_unit_test(a_void_or_a_ruling_leaves_what_that_history_would_have_given),
        cmocka_unit_test(the_history_has_each_match_that_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
