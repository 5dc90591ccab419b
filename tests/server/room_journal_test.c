/* Rooms that outlive their process, on a fake clock with a real store. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "server/room/journal/shared.h"
#include "server/room/modes/contest.h"
#include "server/room/modes/rerun.h"
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "server/store/schema.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

enum { ROOM_LIMIT = 100 };
enum { STEP_MS = 20, SECOND_MS = 1000, COUNTDOWN_MS = 3000, RETURN_MS = 20000, HOLD_MS = 60000 };

typedef struct {
    arcade *world;
    uv_loop_t loop;
    char folder[32], path[64];
    store *store;
    room_journal *journal;
    char id[ROOM_ID_SIZE]; /* of the room under test */
    cc_status recalled;
    bool no_time_to_replay; /* at the next start */
} site;

static void start_server(site *self) {
    arcade *world = self->world;
    assert_ok(store_open(&self->loop, self->folder, &self->store, NULL));
    world->host.journal = self->journal = room_journal_create(world->clock);
    world->host.recorder = room_journal_recorder(self->journal);
    world->rooms = directory_create(&world->host, ROOM_LIMIT);
    room_journal_start(self->journal, self->store, world->rooms);
    int64_t limit_us = self->journal->replay_limit_us;
    self->journal->replay_limit_us = self->no_time_to_replay ? 0 : limit_us;
    assert_ok(room_journal_restore(self->journal, NULL));
    self->journal->replay_limit_us = limit_us;
}

static void end_server(site *self) {
    store_close(self->store);
    directory_destroy(self->world->rooms);
    self->world->rooms = NULL;
    room_journal_destroy(self->journal);
    uv_run(&self->loop, UV_RUN_DEFAULT);
}

/* Nothing more reaches the disk. */
static void crash_and_restart(site *self) {
    assert_null(self->journal->gathering);
    self->journal->stopped = true;
    wakeup_cancel(&self->journal->step);
    wakeup_cancel(&self->journal->expiry);
    end_server(self);
    start_server(self);
}

static void stop_and_restart(site *self) {
    room_journal_stop(self->journal);
    end_server(self);
    start_server(self);
}

static int set_up(void **state) {
    site *self = *state = calloc(1, sizeof *self);
    if (!self || arcade_set_up((void **)&self->world) || uv_loop_init(&self->loop))
        return -1;
    snprintf(self->folder, sizeof self->folder, "/tmp/cavecast-XXXXXX");
    assert_non_null(mkdtemp(self->folder));
    snprintf(self->path, sizeof self->path, "%s/" DATABASE_FILE_NAME, self->folder);
    arcade_add_set(self->world, "run",
                   CORRIDOR_SET("Lives=3 9\n", CORRIDOR("One") CORRIDOR("Two")));
    directory_destroy(self->world->rooms);
    start_server(self);
    return 0;
}

static int tear_down(void **state) {
    site *self = *state;
    room_journal_stop(self->journal);
    end_server(self);
    int failed = unlink(self->path) | rmdir(self->folder) | uv_loop_close(&self->loop);
    arcade_tear_down((void **)&self->world);
    free(self);
    return failed;
}

/* Lets time pass, and the disk keep up. */
static void wait_ms(site *self, int duration_ms) {
    for (int waited_ms = 0; waited_ms <= duration_ms; waited_ms += STEP_MS) {
        scheduler_advance(self->world->clock, waited_ms ? STEP_MS : 0);
        while (self->journal->writing || !STAILQ_EMPTY(&self->journal->recalling))
            uv_run(&self->loop, UV_RUN_ONCE);
    }
}

static int64_t sql(const site *self, const char *statement) {
    database *db;
    int64_t number = 0;
    assert_ok(db_open(self->path, DB_READ_WRITE, &db, NULL));
    assert_ok(db_int(db, statement, NULL, &number, NULL));
    db_close(db);
    return number;
}

static room *the_room(const site *self) {
    room *found = directory_find(self->world->rooms, self->id);
    assert_non_null(found);
    return found;
}

static const cc_match *the_match(const site *self) {
    return game_match(the_room(self)->game);
}

static visitor *join(site *self, const char *name) {
    return arcade_join(self->world, the_room(self), name);
}

static visitor *open_and_join(site *self, const room_mode *mode) {
    text_copy(self->id, sizeof self->id, room_id(arcade_open(self->world, mode, "Ada")));
    return join(self, "Ada");
}

/* Walks up and down, so that inputs keep changing and nobody wins. */
static void pace(site *self, visitor *who, int rounds) {
    for (int i = 0; i < 2 * rounds; i++) {
        visitor_hold(who, i % 2 ? "up" : "down");
        wait_ms(self, 260);
        visitor_release(who);
    }
}

static void win(site *self, visitor *who) {
    visitor_hold(who, "right");
    while (the_room(self)->state.phase == PHASE_PLAYING)
        scheduler_advance(self->world->clock, 1);
    visitor_release(who);
}

static void after_a_crash_a_game_is_at_most_a_second_behind_and_counts_down(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    win(self, ada);
    visitor_say(ada, "{'type':'continue'}");
    pace(self, ada, 150); /* past several checkpoints, and the dropping of old inputs */
    uint64_t digests[32];
    int32_t first_tick = (int32_t)cc_match_scene(the_match(self), 0)->tick, ticks = 0;
    for (; ticks < 25; ticks++) {
        digests[ticks] = cc_match_digest(the_match(self));
        visitor_hold(ada, ticks % 3 ? "up" : "down");
        wait_ms(self, 100);
    }
    crash_and_restart(self);

    int32_t restored = (int32_t)cc_match_scene(the_match(self), 0)->tick - first_tick;
    assert_in_range(restored, ticks - 10, ticks - 1);
    assert_int_equal(cc_match_digest(the_match(self)), digests[restored]);
    wait_ms(self, 5 * SECOND_MS);
    ada = join(self, "Ada");
    assert_sees(ada, "room.cave.name", "'Two'");
    assert_sees(ada, "room.run.score", "10");
    assert_sees(ada, "room.ranked", "true");
    assert_sees(ada, "room.resume.waiting", "false");
    wait_ms(self, COUNTDOWN_MS - STEP_MS);
    assert_int_equal(cc_match_digest(the_match(self)), digests[restored]);
    wait_ms(self, 200);
    assert_sees(ada, "room.paused", "false");
    assert_sees(ada, "room.resume", "null");
    assert_int_not_equal(cc_match_digest(the_match(self)), digests[restored]);
}

static void a_stop_loses_nothing_in_any_contest(void **state) {
    site *self = *state;
    const room_mode *const modes[] = {&RACE_MODE, &COOP_MODE, &VERSUS_MODE};
    for (size_t i = 0; i < CC_COUNT_OF(modes); i++) {
        visitor *ada = open_and_join(self, modes[i]), *bob = join(self, "Bob");
        visitor_say(ada, "{'type':'ready'}");
        visitor_say(bob, "{'type':'ready'}");
        wait_ms(self, COUNTDOWN_MS);
        pace(self, bob, 3);
        uint64_t digest = cc_match_digest(the_match(self));
        stop_and_restart(self);

        ada = join(self, "Ada");
        wait_ms(self, RETURN_MS / 2);
        assert_sees(ada, "room.resume.waiting", "true");
        assert_sees(ada, "room.seats.1.name", "'Bob'");
        assert_int_equal(cc_match_digest(the_match(self)), digest);
        join(self, "Bob");
        wait_ms(self, COUNTDOWN_MS + 200);
        assert_int_not_equal(cc_match_digest(the_match(self)), digest);
        room_close(the_room(self));
    }
}

static void play_goes_on_without_someone_who_does_not_come_back(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &RACE_MODE);
    visitor_say(join(self, "Bob"), "{'type':'ready'}");
    visitor_say(ada, "{'type':'ready'}");
    stop_and_restart(self); /* in the countdown */
    ada = join(self, "Ada");
    wait_ms(self, RETURN_MS + COUNTDOWN_MS + 200);
    assert_sees(ada, "room.paused", "false");
    assert_sees(ada, "room.seats.1.connected", "false");
    assert_true(cc_match_time_ms(the_match(self)) > 0);
}

static void a_rematch_keeps_its_results_bots_kicks_and_who_is_ready(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &RACE_MODE), *bob = join(self, "Bob");
    join(self, "Eve");
    visitor_say(ada, "{'type':'kick','seat':2}");
    visitor_say(ada, "{'type':'add_bot','strength':'hard'}");
    visitor_say(ada, "{'type':'ready'}");
    visitor_say(bob, "{'type':'ready'}");
    while (the_room(self)->state.save.progress != SAVE_DONE)
        wait_ms(self, SECOND_MS);
    visitor_say(bob, "{'type':'ready'}");
    wait_ms(self, SECOND_MS);
    char standings[4096];
    text_copy(standings, sizeof standings, visitor_sees(ada, "standings"));
    crash_and_restart(self);

    ada = join(self, "Ada");
    assert_sees(ada, "standings", standings);
    assert_sees(ada, "room.match.id", "'1'");
    assert_sees(ada, "room.seats.1.ready", "true");
    assert_int_equal(join(self, "Eve")->ending, NET_KICKED);
    join(self, "Bob");
    visitor_say(ada, "{'type':'ready'}");
    while (the_room(self)->state.save.round == the_room(self)->state.round.number - 1)
        wait_ms(self, SECOND_MS);
    assert_sees(ada, "standings.items.0.name", "'Bot 3'");
}

static void a_result_is_saved_once_wherever_the_crash_falls(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    pace(self, ada, 2);
    self->journal->failing = true; /* holds the result back until the next sweep */
    win(self, ada);
    crash_and_restart(self);
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 0);

    ada = join(self, "Ada");
    win(self, ada);
    wait_ms(self, STEP_MS);
    crash_and_restart(self);
    assert_sees(join(self, "Ada"), "room.run.outcome", "'exited'");
    wait_ms(self, 10 * SECOND_MS);
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 1);
}

static void a_write_that_fails_during_a_stop_loses_no_result(void **state) {
    site *self = *state;
    room_journal *journal = self->journal;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    pace(self, ada, 2);
    journal->failing = true; /* holds the result back */
    win(self, ada);
    while (journal->writing)
        uv_run(&self->loop, UV_RUN_ONCE);
    assert_false(STAILQ_EMPTY(&journal->results));

    journal->gathering = batch_create(journal);
    journal->gathering->inputs.failed = true;
    while (!journal->writing)
        scheduler_advance(self->world->clock, 1);
    stop_and_restart(self);
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 1);
}

static void a_take_over_keeps_its_recording_and_its_place_in_it(void **state) {
    site *self = *state;
    game_script script = {.rules = cc_mode_find("race"), .level = 1, .seat_count = 2};
    assert_ok(cc_moves_parse(&script.moves[0], ".40", NULL));
    assert_ok(cc_moves_parse(&script.moves[1], ".20 r20", NULL));
    player owner = arcade_player("Ada");
    cave_ref cave;
    room *opened;
    assert_ok(catalog_pick(self->world->catalog, NULL, 0, &cave, NULL));
    rerun_details details = {"7", &script, .take_over = true, .time_ms = 1500};
    room_options options = {&RERUN_MODE, .owner = &owner, .cave = &cave, .details = &details,
                            .level = 1};
    assert_ok(directory_open(self->world->rooms, &options, &opened, NULL));
    cc_moves_free(&script.moves[0]);
    cc_moves_free(&script.moves[1]);
    text_copy(self->id, sizeof self->id, room_id(opened));
    join(self, "Ada");
    wait_ms(self, SECOND_MS);
    crash_and_restart(self);

    visitor_say(join(self, "Ada"), "{'type':'pause','paused':false}");
    wait_ms(self, 1600);
    assert_int_equal(cc_match_standings(the_match(self))[1].status, CC_SEAT_EXITED);
}

static void on_recalled(void *context, cc_status status, const cc_error *err) {
    (void)err;
    ((site *)context)->recalled = status;
}

static cc_status recall(site *self, const char *name) {
    player who = arcade_player(name);
    room_journal_recall(self->journal, (run_recall){self->id, &who, false, on_recalled, self});
    wait_ms(self, 0);
    return self->recalled;
}

static uint64_t play_and_go_away(site *self) {
    visitor *ada = open_and_join(self, &SOLO_MODE);
    pace(self, ada, 3);
    visitor_drop(ada);
    uint64_t digest = cc_match_digest(the_match(self));
    wait_ms(self, HOLD_MS + 2 * SECOND_MS);
    assert_int_equal(directory_count(self->world->rooms), 0);
    return digest;
}

static void a_run_waits_on_disk_for_its_own_player(void **state) {
    site *self = *state;
    uint64_t digest = play_and_go_away(self);
    crash_and_restart(self);
    assert_int_equal(directory_count(self->world->rooms), 0);
    assert_int_equal(recall(self, "Eve"), CC_NOT_FOUND);
    assert_ok(recall(self, "Ada"));
    assert_ok(recall(self, "Ada"));
    visitor *ada = join(self, "Ada");
    assert_int_equal(cc_match_digest(the_match(self)), digest);
    assert_sees(ada, "room.paused", "true");
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 0);

    visitor_say(ada, "{'type':'leave'}");
    scheduler_advance(self->world->clock, 0);
    assert_int_equal(recall(self, "Ada"), CC_NOT_FOUND);
    wait_ms(self, 2 * SECOND_MS);
    assert_int_equal(recall(self, "Ada"), CC_NOT_FOUND);
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 1);
}

static void after_a_day_it_is_saved_as_left(void **state) {
    site *self = *state;
    play_and_go_away(self);
    assert_int_equal(sql(self, "SELECT expires_at - saved_at FROM rooms"), 24 * 60 * 60);
    sql(self, "UPDATE rooms SET expires_at = unixepoch() - 1");
    assert_int_equal(recall(self, "Ada"), CC_NOT_FOUND);
    while (sql(self, "SELECT count(*) FROM rooms") > 0) {
        uv_run(&self->loop, UV_RUN_NOWAIT);
        wait_ms(self, SECOND_MS);
    }
    assert_int_equal(sql(self, "SELECT count(*) FROM entrants WHERE status = 'retired'"), 1);
}

static void a_damaged_room_is_dropped_and_the_others_come_back(void **state) {
    site *self = *state;
    open_and_join(self, &RACE_MODE);
    open_and_join(self, &SOLO_MODE);
    wait_ms(self, SECOND_MS);
    sql(self, "UPDATE rooms SET state = replace(state, '\"capacity\":8', '\"capacity\":9')");
    crash_and_restart(self);
    assert_int_equal(directory_count(self->world->rooms), 1);
    assert_int_equal(join(self, "Ada")->ending, STILL_OPEN);
    wait_ms(self, SECOND_MS);
    assert_int_equal(sql(self, "SELECT count(*) FROM rooms"), 1);
}

static void a_drain_keeps_a_run_between_its_caves(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    directory_drain(self->world->rooms);
    assert_sees(ada, "room.draining", "true");
    win(self, ada);
    visitor_say(ada, "{'type':'continue'}");
    assert_non_null(strstr(ada->refusal, "about to stop"));
    wait_ms(self, 10 * SECOND_MS);
    stop_and_restart(self);
    ada = join(self, "Ada");
    wait_ms(self, SECOND_MS);
    assert_sees(ada, "room.cave.name", "'Two'");
    assert_sees(ada, "room.draining", "false");
}

static void a_sweep_misses_no_room_when_another_closes_meanwhile(void **state) {
    site *self = *state;
    directory *rooms = self->world->rooms;
    while (directory_count(rooms) < ROOM_LIMIT)
        arcade_open(self->world, &RACE_MODE, "Ada");
    wait_ms(self, STEP_MS);
    for (int i = 0; i < ROOM_LIMIT; i++)
        directory_at(rooms, i)->marks = (journal_marks){0};
    sql(self, "DELETE FROM rooms");
    while (!self->journal->gathering)
        scheduler_advance(self->world->clock, 1);
    for (int i = 0; i < 3; i++)
        room_close(directory_at(rooms, i));
    wait_ms(self, 2 * STEP_MS);
    crash_and_restart(self);
    assert_int_equal(directory_count(self->world->rooms), ROOM_LIMIT - 3);
}

static void a_new_room_does_not_wait_for_a_sweep(void **state) {
    site *self = *state;
    text_copy(self->id, sizeof self->id, room_id(arcade_open(self->world, &RACE_MODE, "Ada")));
    wait_ms(self, STEP_MS);
    crash_and_restart(self);
    assert_sees(join(self, "Ada"), "room.owner", "0");
}

static void a_room_that_is_closing_at_a_stop_stays_closed(void **state) {
    site *self = *state;
    open_and_join(self, &RACE_MODE);
    wait_ms(self, SECOND_MS);
    room_close(the_room(self));
    stop_and_restart(self);
    assert_int_equal(directory_count(self->world->rooms), 0);
}

static void a_crash_just_after_a_save_keeps_the_id_of_the_match(void **state) {
    site *self = *state;
    win(self, open_and_join(self, &SOLO_MODE));
    wait_ms(self, STEP_MS);
    crash_and_restart(self);
    assert_sees(join(self, "Ada"), "room.match.id", "'1'");
}

/* A public id is 64 bits of a hash, so two tokens that share one can be searched for. */
static void a_result_that_can_never_be_saved_holds_up_no_other(void **state) {
    site *self = *state;
    char impostor[128];
    snprintf(impostor, sizeof impostor,
             "INSERT INTO players (id, token_hash, name) VALUES ('%s', 'other', 'Eve')",
             arcade_player("Ada").id);
    sql(self, impostor);
    visitor *ada = open_and_join(self, &SOLO_MODE);
    win(self, ada);
    wait_ms(self, STEP_MS);
    assert_sees(ada, "room.match.saved", "'no'");

    text_copy(self->id, sizeof self->id, room_id(arcade_open(self->world, &SOLO_MODE, "Bob")));
    visitor *bob = join(self, "Bob");
    win(self, bob);
    wait_ms(self, STEP_MS);
    assert_sees(bob, "room.match.saved", "'yes'");
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 1);
}

static void a_game_goes_on_from_before_damaged_inputs(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    pace(self, ada, 4);
    for (int64_t rows = sql(self, "SELECT count(*) FROM room_inputs");
         sql(self, "SELECT count(*) FROM room_inputs") == rows;)
        wait_ms(self, STEP_MS);
    int32_t stored_ms = cc_match_time_ms(the_match(self));
    char damage[128];
    snprintf(damage, sizeof damage,
             "UPDATE room_inputs SET lines = replace(lines, ' u', ' r') WHERE number = %d + 1",
             (int)sql(self, "SELECT max(number) FROM room_inputs"));
    pace(self, ada, 6);
    sql(self, damage);
    sql(self, "INSERT INTO rooms VALUES (NULL, 0, NULL, 0, NULL, NULL, 0, '')");
    crash_and_restart(self);
    assert_in_range(cc_match_time_ms(the_match(self)), stored_ms - 100, stored_ms);
}

static void open_on_a_cave_from(site *self, cave_origin origin, const room_mode *mode) {
    visitor *ada = open_and_join(self, mode);
    if (mode->min_players > 1) {
        visitor_say(join(self, "Bob"), "{'type':'ready'}");
        visitor_say(ada, "{'type':'ready'}");
        wait_ms(self, COUNTDOWN_MS);
    }
    the_room(self)->cave.ref.origin = origin;
    the_room(self)->marks = (journal_marks){0};
    pace(self, ada, 4);
}

static void games_on_visitors_caves_cannot_hold_up_a_start(void **state) {
    site *self = *state;
    open_on_a_cave_from(self, CAVE_HOSTS, &RACE_MODE);
    open_on_a_cave_from(self, CAVE_PUBLISHED, &RACE_MODE);
    open_on_a_cave_from(self, CAVE_DRAFT, &SOLO_MODE);
    open_on_a_cave_from(self, CAVE_PUBLISHED, &SOLO_MODE);
    int32_t played_ms = cc_match_time_ms(the_match(self));
    self->no_time_to_replay = true;
    crash_and_restart(self);
    assert_int_equal(directory_count(self->world->rooms), 1);
    assert_int_equal(directory_at(self->world->rooms, 0)->cave.ref.origin, CAVE_HOSTS);

    wait_ms(self, SECOND_MS);
    assert_int_equal(sql(self, "SELECT count(*) FROM rooms"), 2);
    assert_ok(recall(self, "Ada"));
    assert_in_range(cc_match_time_ms(the_match(self)), played_ms - SECOND_MS, played_ms);
}

static void a_parked_run_that_is_too_costly_is_not_tried_for_ever(void **state) {
    site *self = *state;
    play_and_go_away(self);
    self->journal->replay_limit_us = 0;
    assert_int_equal(recall(self, "Ada"), CC_LIMIT);
    wait_ms(self, SECOND_MS);
    assert_int_equal(sql(self, "SELECT count(*) FROM rooms"), 0);
}

static void crashes_during_the_countdown_take_nothing_more(void **state) {
    site *self = *state;
    pace(self, open_and_join(self, &SOLO_MODE), 4);
    crash_and_restart(self);
    uint64_t digest = cc_match_digest(the_match(self));
    for (int i = 0; i < 12; i++) { /* more than a ranked game may lose its connection */
        join(self, "Ada");
        wait_ms(self, i * 250);
        crash_and_restart(self);
        assert_int_equal(cc_match_digest(the_match(self)), digest);
    }
    visitor *ada = join(self, "Ada");
    wait_ms(self, COUNTDOWN_MS + 200);
    assert_sees(ada, "room.paused", "false");
    assert_sees(ada, "room.ranked", "true");
}

static void a_player_who_leaves_just_before_a_crash_has_one_result_and_no_room(void **state) {
    site *self = *state;
    visitor *ada = open_and_join(self, &SOLO_MODE);
    pace(self, ada, 4);
    visitor_say(ada, "{'type':'leave'}");
    wait_ms(self, 0);
    crash_and_restart(self);
    wait_ms(self, 2 * SECOND_MS);
    assert_int_equal(directory_count(self->world->rooms), 0);
    assert_int_equal(sql(self, "SELECT count(*) FROM rooms"), 0);
    assert_int_equal(sql(self, "SELECT count(*) FROM matches"), 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(after_a_crash_a_game_is_at_most_a_second_behind_and_counts_down),
        TEST(a_stop_loses_nothing_in_any_contest),
        TEST(play_goes_on_without_someone_who_does_not_come_back),
        TEST(a_rematch_keeps_its_results_bots_kicks_and_who_is_ready),
        TEST(a_result_is_saved_once_wherever_the_crash_falls),
        TEST(a_write_that_fails_during_a_stop_loses_no_result),
        TEST(a_take_over_keeps_its_recording_and_its_place_in_it),
        TEST(a_run_waits_on_disk_for_its_own_player),
        TEST(after_a_day_it_is_saved_as_left),
        TEST(a_damaged_room_is_dropped_and_the_others_come_back),
        TEST(a_drain_keeps_a_run_between_its_caves),
        TEST(a_sweep_misses_no_room_when_another_closes_meanwhile),
        TEST(a_new_room_does_not_wait_for_a_sweep),
        TEST(a_room_that_is_closing_at_a_stop_stays_closed),
        TEST(a_crash_just_after_a_save_keeps_the_id_of_the_match),
        TEST(a_result_that_can_never_be_saved_holds_up_no_other),
        TEST(a_game_goes_on_from_before_damaged_inputs),
        TEST(games_on_visitors_caves_cannot_hold_up_a_start),
        TEST(a_parked_run_that_is_too_costly_is_not_tried_for_ever),
        TEST(crashes_during_the_countdown_take_nothing_more),
        TEST(a_player_who_leaves_just_before_a_crash_has_one_result_and_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
