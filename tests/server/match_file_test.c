#include <string.h>

#include "core/rules/sim.h"
#include "core/wire/mirror.h"
#include "server/cli/verify/verify.h"
#include "server/replay/match_export.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

static const match_entrant ENTRANTS[] = {
    {.seat = 2, .name = "Zoë \"[cave]\"", .player = "5d41402abc4b2a76"},
    {.seat = 5, .name = "Digger", .bot = "hard"},
};

typedef struct {
    played_match played;
    cc_buffer text;
    match_file file; /* as read back from `text` */
} saved_match;

static saved_match save(const char *mode, const char *const *moves) {
    drawing picture = {ROWS("dPdXP"),
                       .keys = "DiamondsRequired=1\nDiamondValue=10 15\nCaveTime=20"};
    saved_match saved = {.played = match_begin(mode, moves[1] ? 2 : 1, 4000000000, picture)};
    match_play(saved.played.match, moves);
    cave_ref ref = {.cave = &saved.played.set->caves[0],
                    .set_id = "drawn",
                    .set_name = "Drawn caves",
                    .number = 3,
                    .count = 9};
    assert_ok(match_file_from_match(&saved.file, saved.played.match, &ref, ENTRANTS, NULL));
    assert_ok(match_file_write(&saved.file, &saved.text, NULL));
    match_file_free(&saved.file);
    assert_ok(match_file_read(&saved.file, cc_buffer_span(&saved.text), NULL));
    return saved;
}

static void discard(saved_match *saved) {
    match_file_free(&saved->file);
    cc_buffer_free(&saved->text);
    match_end(&saved->played);
}

static void keep_failure(void *context, const char *which, const char *why) {
    cc_describe(context, "%s: %s", which, why);
}

/* Verifies `text` with one part replaced. `complaint` is NULL if it should pass. */
static void expect_verdict(const cc_buffer *text, const char *part, const char *replacement,
                           const char *complaint) {
    const char *whole = cc_buffer_text(text), *at = strstr(whole, part);
    assert_contains(whole, part);
    cc_buffer altered = {0};
    cc_buffer_printf(&altered, "%.*s%s%s", (int)(at - whole), whole, replacement,
                     at + strlen(part));
    cc_error err = {""};
    verify_tally tally = {.on_failure = keep_failure, .context = &err};
    cc_status status = verify_bytes(cc_buffer_span(&altered), &tally, &err);
    assert_contains(err.message, complaint ? complaint : "");
    assert_int_equal(!status && tally.passed == 1 && tally.failed == 0, !complaint);
    cc_buffer_free(&altered);
}

static void every_mode_survives_saving_and_verifies(void **state) {
    (void)state;
    const char *const *modes = ROWS("race", "coop", "versus");
    for (; *modes; modes++) {
        saved_match saved = save(*modes, ROWS(".6 L r2 .999", ".6 k .30 !"));
        assert_ok(match_file_verify(&saved.file, NULL));
        assert_string_equal(saved.file.entrants[0].name, ENTRANTS[0].name);
        cc_buffer again = {0};
        assert_ok(match_file_write(&saved.file, &again, NULL));
        assert_string_equal(cc_buffer_text(&again), cc_buffer_text(&saved.text));
        cc_buffer_free(&again);
        discard(&saved);
    }
}

static void an_altered_match_is_rejected(void **state) {
    (void)state;
    saved_match saved = save("solo", ROWS(".6 L r2"));
    const cc_buffer *text = &saved.text;
    expect_verdict(text, "{", "\xEF\xBB\xBF\r\n{", NULL);
    expect_verdict(text, "\"score\":45", "\"score\":46", "says score 46, but the inputs give 45");
    expect_verdict(text, "exited", "timeout", "says timeout");
    expect_verdict(text, ".6 L r2", ".7 r2", "says score");
    expect_verdict(text, ".6 L r2", ".6 L r", "run out");
    expect_verdict(text, ".6 L r2", ".6 L r3", "go on after");
    expect_verdict(text, ".6 L r2", "u .5 L r2", "digest");
    expect_verdict(text, "4000000000", "7", "digest");
    expect_verdict(text, "\"duration_ms\":900", "\"duration_ms\":800", "duration_ms");
    discard(&saved);
}

static void a_malformed_file_is_refused_with_the_cause(void **state) {
    (void)state;
    saved_match saved = save("race", ROWS("!", "!"));
    const cc_buffer *text = &saved.text;
    expect_verdict(text, "\"version\":1", "\"version\":2", "\"version\" is 2");
    expect_verdict(text, "\"rules\":2", "\"rules\":9", "\"rules\" is 9");
    expect_verdict(text, "cavecast-match", "other", "format");
    expect_verdict(text, "\"race\"", "\"tag\"", "mode");
    expect_verdict(text, "\"race\"", "\"solo\"", "not 2");
    expect_verdict(text, "\"level\":1", "\"level\":6", "level");
    expect_verdict(text, "\"seat\":5", "\"seat\":2", "twice");
    expect_verdict(text, "\"inputs\":\".!\"", "\"inputs\":\"x\"", "not a movement");
    expect_verdict(text, "\"inputs\":\".!\"", "\"inputs\":\".99999999999\"", "limit");
    expect_verdict(text, "\"standings\"", "\"other\"", "\"standings\" is missing");
    expect_verdict(text, "\"bdcff\"", "\"other\"", "\"bdcff\" is missing");
    expect_verdict(text, "Digger", "\xff", "UTF-8");
    expect_verdict(text, "}\n", "", "JSON");
    discard(&saved);
}

static void a_solo_game_exports_as_a_bdcff_replay(void **state) {
    (void)state;
    saved_match saved = save("solo", ROWS(".6 L r2"));
    cc_buffer bdcff = {0};
    assert_ok(match_export_bdcff(&saved.file, &bdcff, NULL));
    expect_verdict(&bdcff, "CheckSum=", "CheckSum=", NULL);
    expect_verdict(&bdcff, "Score=45", "Score=44", "44 points");
    expect_verdict(&bdcff, " r2", " u2", "end playing");
    expect_verdict(&bdcff, "WdPdXPW", "WdPdX.W", "CheckSum");
    discard(&saved);

    saved = save("solo", ROWS(".6 L !"));
    cc_buffer_clear(&bdcff);
    assert_ok(match_export_bdcff(&saved.file, &bdcff, NULL));
    expect_verdict(&bdcff, ".6 L .\n", ".6 L .\n", NULL);
    cc_buffer_free(&bdcff);
    discard(&saved);
}

static void the_feed_ends_on_the_boards_and_standings_of_the_match(void **state) {
    (void)state;
    saved_match saved = save("race", ROWS(".6 L r2", ".6 k .30 r !"));
    cc_buffer feed = {0};
    cc_mirror *mirror = cc_mirror_create();
    assert_int_equal(match_export_bdcff(&saved.file, &feed, NULL), CC_UNSUPPORTED);
    assert_ok(match_export_feed(&saved.file, "m1", (export_watch){0}, &feed, NULL));
    assert_ok(cc_mirror_apply(mirror, cc_buffer_span(&feed), NULL));
    assert_int_equal(cc_mirror_time_ms(mirror), saved.file.duration_ms);
    for (int board = 0; board < 2; board++) {
        const cc_scene *expected = cc_match_scene(saved.played.match, board);
        assert_memory_equal(cc_mirror_scene(mirror, board)->cells, expected->cells,
                            expected->width * expected->height);
    }
    assert_contains(cc_mirror_document(mirror, "room"), "\"phase\":\"result\"");
    assert_contains(cc_mirror_document(mirror, "room"), "\"set_name\":\"Drawn caves\"");
    assert_contains(cc_mirror_document(mirror, "standings"),
                    "{\"seat\":5,\"name\":\"Digger\",\"status\":\"retired\"");
    cc_mirror_destroy(mirror);
    cc_buffer_free(&feed);
    discard(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_survives_saving_and_verifies),
        cmocka_unit_test(an_altered_match_is_rejected),
        cmocka_unit_test(a_malformed_file_is_refused_with_the_cause),
        cmocka_unit_test(a_solo_game_exports_as_a_bdcff_replay),
        cmocka_unit_test(the_feed_ends_on_the_boards_and_standings_of_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
