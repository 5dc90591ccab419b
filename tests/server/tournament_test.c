/* Tournaments on a fake clock, with a real store. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "server/base/json.h"
#include "server/room/internal.h"
#include "server/room/modes/one_try.h"
#include "server/store/schema.h"
#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/pool.h"
#include "server/tournament/live/tries.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

enum { STEP_MS = 100, GAME_MS = 40000, NO_SHOW_MS = 120000, DELAY_MS = 60000 };

typedef struct {
    arcade *arcade;
    uv_loop_t loop;
    char folder[32], path[64];
    tournaments_config config;
    tournaments *all;
    tournament *event;
} hall;

/* How a wait for a tournament ended. */
typedef struct {
    tournament_waiter waiter;
    tournament *event;
    cc_status status;
    cc_error err;
    bool over;
} outcome;

static void keep_outcome(tournament_waiter *waiter, tournament *event, cc_status status,
                         const cc_error *err) {
    *(outcome *)waiter = (outcome){*waiter, event, status, status ? *err : (cc_error){""}, true};
}

static cc_status await_outcome(hall *self, const outcome *asked) {
    while (!asked->over) {
        if (scheduler_next_ms(self->arcade->clock) <= scheduler_now_ms(self->arcade->clock))
            scheduler_advance(self->arcade->clock, 0);
        else
            uv_run(&self->loop, UV_RUN_ONCE);
    }
    return asked->status;
}

/* Puts the oldest tournament, if there is one, in `event`. */
static cc_status find_event(hall *self) {
    outcome asked = {.waiter.run = keep_outcome};
    tournaments_await(self->all,
                      tournaments_count(self->all) ? tournaments_at(self->all, 0).id : "",
                      &asked.waiter);
    await_outcome(self, &asked);
    self->event = asked.event;
    return asked.status;
}

static void start_server(hall *self) {
    assert_ok(store_open(&self->loop, self->folder, &self->config.store, NULL));
    self->all = tournaments_create(&self->config);
    assert_ok(tournaments_restore(self->all, NULL));
    find_event(self);
}

static void stop_server(hall *self) {
    tournaments_stop(self->all);
    store_close(self->config.store);
    tournaments_destroy(self->all);
    scheduler_advance(self->arcade->clock, 0);
    uv_run(&self->loop, UV_RUN_DEFAULT);
}

static int set_up(void **state) {
    hall *self = *state = calloc(1, sizeof *self);
    if (!self || arcade_set_up((void **)&self->arcade) || uv_loop_init(&self->loop))
        return -1;
    snprintf(self->folder, sizeof self->folder, "/tmp/cavecast-XXXXXX");
    assert_non_null(mkdtemp(self->folder));
    arcade_add_set(self->arcade, "pool", CORRIDOR_SET("", CORRIDOR("One") CORRIDOR("Two")));
    self->config = (tournaments_config){.host = &self->arcade->host, .rooms = self->arcade->rooms};
    snprintf(self->path, sizeof self->path, "%s/" DATABASE_FILE_NAME, self->folder);
    start_server(self);
    return 0;
}

static int tear_down(void **state) {
    hall *self = *state;
    stop_server(self);
    int failed = unlink(self->path) | rmdir(self->folder) | uv_loop_close(&self->loop);
    arcade_tear_down((void **)&self->arcade);
    free(self);
    return failed;
}

static cc_status write_nothing(database *db, void *context, cc_error *err) {
    (void)db, (void)context, (void)err;
    return CC_OK;
}

static void note_written(void *over, cc_status status, const cc_error *err) {
    (void)status, (void)err;
    *(bool *)over = true;
}

/* Writes are in order, so all before this one are done when it is. */
static void finish_writes(hall *self) {
    bool over = false;
    store_submit(self->config.store, STORE_WRITE, (store_job){write_nothing, note_written, &over});
    while (!over)
        uv_run(&self->loop, UV_RUN_ONCE);
}

/* Lets time pass, and the disk keep up. */
static void wait_ms(hall *self, int duration_ms) {
    for (int waited_ms = 0; waited_ms <= duration_ms; waited_ms += STEP_MS) {
        scheduler_advance(self->arcade->clock, waited_ms ? STEP_MS : 0);
        while (tournaments_at(self->all, 0).in_memory && self->event->log.saving) {
            uv_run(&self->loop, UV_RUN_ONCE);
            scheduler_advance(self->arcade->clock, 0);
        }
    }
}

/* ' stands for ". */
static cJSON *parse(const char *text) {
    char copy[256];
    text_copy(copy, sizeof copy, text);
    for (char *quote; (quote = strchr(copy, '\''));)
        *quote = '"';
    return cJSON_Parse(copy);
}

static cc_status change(hall *self, const char *entry) {
    outcome asked = {.waiter.run = keep_outcome};
    wait_ms(self, 0);
    tournament_change(self->event, parse(entry), &asked.waiter);
    return await_outcome(self, &asked);
}

static void record(hall *self, const char *entry) {
    assert_ok(change(self, entry));
    wait_ms(self, 0);
}

/* Starts a tournament of players called A, B and so on. */
static hall *begin(void **state, int count, const char *choices) {
    hall *self = *state;
    tournament_settings settings = settings_default();
    cJSON *chosen = parse(choices), *caves = parse("[{'set':'pool'}]");
    assert_ok(settings_read(&settings, chosen, NULL));
    const cJSON *own_caves = cJSON_GetObjectItem(chosen, "caves");
    assert_ok(pool_choose(&settings, (pool_source){.sets = self->arcade->catalog},
                          own_caves ? own_caves : caves, NULL));
    cJSON_Delete(chosen);
    cJSON_Delete(caves);
    cJSON *entry = entry_create("create");
    cJSON_AddItemToObject(entry, "settings", settings_json(&settings));
    outcome opened = {.waiter.run = keep_outcome};
    tournaments_open(self->all, entry, &opened.waiter);
    assert_ok(await_outcome(self, &opened));
    self->event = opened.event;
    entry = entry_create("enter");
    for (int i = 0; i < count; i++) {
        char name[] = {(char)('A' + i), 0};
        player who = arcade_player(name);
        assert_ok(player_set_name(&who, name, NULL));
        entry_add_entrant(entry, &who);
    }
    assert_ok(tournament_record(self->event, entry, NULL));
    record(self, "{'type':'start','rules':2}");
    return self;
}

static visitor *join(hall *self, int number, const char *name) {
    assert_non_null(games_find(self->event, number));
    return arcade_join(self->arcade, games_find(self->event, number)->room, name);
}

static visitor *watch(hall *self, tournament_audience audience) {
    return arcade_watch(self->arcade, tournament_feed(self->event, audience));
}

/* Returns once the room has closed. */
static void play(hall *self, int number, const char *winner, const char *loser) {
    visitor *runner = join(self, number, winner);
    join(self, number, loser);
    visitor_hold(runner, "right");
    while (runner->ending == STILL_OPEN)
        wait_ms(self, STEP_MS);
}

static int64_t query(hall *self, const char *sql) {
    database *db;
    int64_t number = -1;
    assert_ok(db_open(self->path, DB_READ_WRITE, &db, NULL));
    assert_ok(db_int(db, sql, NULL, &number, NULL));
    db_close(db);
    return number;
}

static int64_t stored_matches(hall *self) {
    return query(self, "SELECT count(*) FROM matches");
}

static void matches_run_side_by_side_through_the_pool(void **state) {
    hall *self = begin(state, 4, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    assert_sees(page, "games.items.0.players", "[1,4]");
    assert_sees(page, "games.items.1.players", "[2,3]");
    assert_int_equal(join(self, 1, "B")->ending, NET_FULL);
    play(self, 2, "C", "B");
    assert_sees(page, "matches-0.items.2.players", "[null,3]");
    play(self, 1, "A", "D");
    assert_sees(page, "games.items.0.cave.name", "'Two'");
    play(self, 3, "C", "A");
    assert_sees(page, "tournament.podium.0.name", "'C'");
    assert_sees(page, "tournament.podium.3.rank", "3");
    assert_int_equal(stored_matches(self), 3);
    assert_int_equal(self->arcade->saved_count, 0);
}

static void whoever_came_to_no_game_is_not_on_the_podium(void **state) {
    hall *self = begin(state, 2, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    join(self, 1, "B");
    wait_ms(self, NO_SHOW_MS + 1000);
    assert_sees(page, "standings.items.1.name", "'A'");
    cJSON *podium = ledger_podium_json(&self->event->state);
    assert_int_equal(cJSON_GetArraySize(podium), 1);
    assert_string_equal(json_text(podium->child, "name"), "B");
    cJSON_Delete(podium);
}

static int podium_size(const hall *self) {
    cJSON *podium = ledger_podium_json(&self->event->state);
    int size = cJSON_GetArraySize(podium);
    cJSON_Delete(podium);
    return size;
}

static void a_forfeit_before_any_play_earns_no_place_on_the_podium(void **state) {
    hall *self = begin(state, 2, "{}");
    record(self, "{'type':'forfeit','match':1,'entrant':2}");
    assert_int_equal(podium_size(self), 1);

    record(self, "{'type':'undo','match':1}");
    join(self, 2, "A");
    join(self, 2, "B");
    wait_ms(self, 5000);
    record(self, "{'type':'forfeit','match':1,'entrant':2}");
    assert_int_equal(podium_size(self), 2);
}

static void nor_does_one_in_a_heat(void **state) {
    hall *self = begin(state, 2, "{'format':'cup'}");
    record(self, "{'type':'forfeit','match':1,'entrant':2}");
    assert_int_equal(podium_size(self), 1);
}

static void no_shows_are_decided_at_the_deadline(void **state) {
    hall *self = begin(state, 4, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    wait_ms(self, NO_SHOW_MS - 1000); /* longer than an ordinary room holds a seat */
    assert_sees(join(self, 1, "D"), "room.seats.1.connected", "true");
    assert_sees(page, "matches-0.items.2.players", "[null,null]");
    wait_ms(self, 1000);
    assert_sees(page, "matches-0.items.2.players", "[4,2]");
    assert_sees(page, "matches-0.items.1.how", "'no_show'");
}

static void a_stall_of_the_server_counts_against_nobody(void **state) {
    hall *self = begin(state, 4, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    wait_ms(self, NO_SHOW_MS - 10000);
    scheduler_stall(self->arcade->clock, 30000);
    wait_ms(self, 8000);
    assert_sees(page, "matches-0.items.2.players", "[null,null]");
    wait_ms(self, 4000);
    assert_sees(page, "matches-0.items.1.how", "'no_show'");
}

static void a_pause_stops_games_and_deadlines_and_keeps_seats(void **state) {
    hall *self = begin(state, 4, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC), *away = join(self, 1, "D");
    visitor *rival = join(self, 1, "A");
    wait_ms(self, 4000);
    record(self, "{'type':'pause'}");
    visitor_drop(away);
    wait_ms(self, 5 * NO_SHOW_MS);
    assert_sees(rival, "room.paused", "true");
    assert_sees(page, "games.items.1.state", "'waiting'");

    visitor_hold(join(self, 1, "D"), "right");
    record(self, "{'type':'resume'}");
    assert_sees(rival, "room.phase", "'countdown'");
    wait_ms(self, GAME_MS);
    assert_sees(page, "matches-0.items.0.winner", "4");
    assert_sees(page, "matches-0.items.1.state", "'playing'");
}

static void rulings_close_the_games_that_they_overtake(void **state) {
    hall *self = begin(state, 4, "{}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    play(self, 1, "A", "D");
    record(self, "{'type':'forfeit','match':2,'entrant':2}");
    visitor *finalist = join(self, 3, "A");
    record(self, "{'type':'correct','match':1,'winner':4}");
    assert_int_equal(finalist->ending, NET_NO_ROOM);
    assert_sees(page, "games.items.0.players", "[4,3]");
    record(self, "{'type':'replay','game':4}");
    assert_sees(page, "games.items.0.game", "5");
    record(self, "{'type':'replay','game':1}");
    assert_sees(page, "games.items.0.players", "[1,4]");
    assert_sees(page, "games.items.1", "absent");
    record(self, "{'type':'disqualify','entrant':3}");
    play(self, 6, "D", "A");
    assert_sees(page, "tournament.podium.0.name", "'D'");
    record(self, "{'type':'undo','match':1}");
    assert_sees(page, "tournament.state", "'running'");
}

static void the_public_sees_a_game_out_before_its_result(void **state) {
    hall *self = begin(state, 2, "{'delay_s':60}");
    visitor *page = watch(self, AUDIENCE_PUBLIC), *caster = watch(self, AUDIENCE_CASTER);
    play(self, 1, "B", "A");
    assert_sees(caster, "tournament.state", "'finished'");
    assert_sees(page, "tournament.state", "'signup'");
    assert_null(games_feed(self->event, 1, AUDIENCE_PUBLIC));

    wait_ms(self, DELAY_MS + STEP_MS - (int)scheduler_now_ms(self->arcade->clock));
    visitor *viewer = arcade_watch(self->arcade, games_feed(self->event, 1, AUDIENCE_PUBLIC));
    assert_sees(viewer, "room.phase", "'countdown'");
    char feed_id[64];
    snprintf(feed_id, sizeof feed_id, "'t-%s-g1'", self->event->id);
    assert_sees(viewer, "room.id", feed_id);
    assert_sees(viewer, "room.watch_id", feed_id);
    while (strcmp(visitor_sees(viewer, "room.phase"), "'result'") != 0) {
        assert_sees(page, "tournament.state", "'running'");
        assert_int_equal(stored_matches(self), 0);
        wait_ms(self, STEP_MS);
    }
    wait_ms(self, STEP_MS);
    assert_sees(page, "tournament.state", "'finished'");
    assert_int_equal(stored_matches(self), 1);

    cc_mirror *rewound = cc_mirror_create();
    assert_ok(cc_mirror_apply(rewound, cc_buffer_span(&games_find(self->event, 1)->tape), NULL));
    assert_string_equal(cc_mirror_document(rewound, "standings"),
                        cc_mirror_document(viewer->mirror, "standings"));
    cc_mirror_destroy(rewound);
}

static void a_restart_keeps_results_and_the_delay(void **state) {
    hall *self = begin(state, 4, "{'delay_s':60}");
    play(self, 1, "A", "D");
    stop_server(self);
    start_server(self);
    visitor *page = watch(self, AUDIENCE_PUBLIC), *caster = watch(self, AUDIENCE_CASTER);
    wait_ms(self, DELAY_MS - 10000);
    assert_sees(caster, "matches-0.items.0.winner", "1");
    assert_sees(caster, "games.items.0.game", "3");
    assert_sees(caster, "games.items.0.match", "2");
    assert_sees(page, "matches-0.items.0.winner", "null");
    assert_int_equal(stored_matches(self), 0);
    wait_ms(self, 10000);
    assert_sees(page, "matches-0.items.0.winner", "1");
    stop_server(self);
    start_server(self);
    wait_ms(self, 0);
    assert_int_equal(stored_matches(self), 1);
}

static void a_result_that_cannot_be_saved_is_shown_and_saved_later(void **state) {
    hall *self = begin(state, 2, "{}");
    database *db;
    assert_ok(db_open(self->path, DB_READ_WRITE, &db, NULL));
    assert_ok(db_script(db, "ALTER TABLE tournament_log RENAME TO hidden", NULL));
    play(self, 1, "A", "B");
    assert_sees(watch(self, AUDIENCE_PUBLIC), "tournament.state", "'finished'");
    assert_contains(self->event->log.trouble.message, "tournament_log");
    assert_ok(db_script(db, "ALTER TABLE hidden RENAME TO tournament_log", NULL));
    db_close(db);
    wait_ms(self, 10000);
    assert_string_equal(self->event->log.trouble.message, "");
    assert_int_equal(stored_matches(self), 1);
}

static void a_refused_ruling_leaves_no_trace_and_a_result_during_it_is_kept(void **state) {
    hall *self = begin(state, 2, "{'rest_s':60}");
    visitor *page = watch(self, AUDIENCE_CASTER), *runner = join(self, 1, "A");
    join(self, 1, "B");
    wait_ms(self, 0);
    query(self, "ALTER TABLE tournament_log RENAME TO hidden");
    outcome asked = {.waiter.run = keep_outcome};
    tournament_change(self->event, parse("{'type':'disqualify','entrant':1}"), &asked.waiter);
    visitor_hold(runner, "right");
    scheduler_advance(self->arcade->clock, GAME_MS); /* the loop has yet to hear from the disk */
    assert_int_equal(await_outcome(self, &asked), CC_IO);
    wait_ms(self, 0);
    assert_int_equal(runner->ending, STILL_OPEN);
    assert_sees(page, "tournament.podium.0.name", "'A'");
    query(self, "ALTER TABLE hidden RENAME TO tournament_log");
    wait_ms(self, 10000);
    assert_int_equal(stored_matches(self), 1);
    assert_int_equal(query(self, "SELECT count(*) FROM tournament_log WHERE entry LIKE '%disq%'"),
                     0);
}

static void a_write_by_someone_else_is_not_passed_over(void **state) {
    hall *self = begin(state, 2, "{}");
    query(self, "INSERT INTO tournament_log (tournament, seq, entry)"
                " SELECT id, entries + 1, '{}' FROM tournaments");
    assert_int_equal(change(self, "{'type':'pause'}"), CC_IO);
    query(self, "UPDATE tournaments SET entries = entries + 1");
    assert_int_equal(change(self, "{'type':'pause'}"), CC_IO);
    assert_contains(store_trouble(self->config.store), "something else has written");
    assert_false(self->event->state.paused);
}

static void any_altered_or_missing_entry_is_damage(void **state) {
    static const char *const HARMS[] = {
        "UPDATE tournament_log SET entry = replace(entry, '\"B\"', '\"Z\"')",
        "UPDATE tournament_log SET entry = 'x' || substr(entry, 2), checksum = NULL WHERE seq = 2",
        "DELETE FROM tournament_log WHERE seq = 2",
        "DELETE FROM tournament_log WHERE seq = (SELECT max(seq) FROM tournament_log)",
    };
    for (size_t i = 0; i < CC_COUNT_OF(HARMS); i++) {
        hall *self = begin(state, 2, "{}");
        stop_server(self);
        query(self, HARMS[i]);
        assert_ok(store_open(&self->loop, self->folder, &self->config.store, NULL));
        self->all = tournaments_create(&self->config);
        assert_int_equal(tournaments_restore(self->all, NULL), CC_IO);
        assert_int_equal(find_event(self), CC_IO);
        assert_contains(tournaments_at(self->all, 0).damage, "in the log of tournament");
        assert_true(store_is_damaged(self->config.store));
        stop_server(self);
        query(self, "DELETE FROM tournaments");
        query(self, "DELETE FROM tournament_log");
        start_server(self);
    }
}

static void restart_with_clock_stepped(hall *self, int64_t step_ms) {
    stop_server(self);
    self->config.epoch_ms += step_ms;
    start_server(self);
    wait_ms(self, 0);
}

static void a_step_of_the_wall_clock_neither_shows_a_result_early_nor_hides_it(void **state) {
    const int64_t day_ms = INT64_C(86400000);
    hall *self = begin(state, 2, "{'delay_s':60,'rest_s':0}");
    play(self, 1, "A", "B");
    restart_with_clock_stepped(self, day_ms);
    wait_ms(self, DELAY_MS - 1000);
    assert_string_equal(tournaments_at(self->all, 0).state, "running");
    assert_int_equal(stored_matches(self), 0);
    wait_ms(self, 1000);
    assert_string_equal(tournaments_at(self->all, 0).state, "finished");
    restart_with_clock_stepped(self, -2 * day_ms);
    assert_sees(watch(self, AUDIENCE_PUBLIC), "tournament.state", "'finished'");
}

static void a_finished_tournament_is_in_memory_only_while_it_is_wanted(void **state) {
    hall *self = begin(state, 2, "{}");
    char feed_id[TOURNAMENT_FEED_ID_SIZE];
    snprintf(feed_id, sizeof feed_id, "t-%s", self->event->id);
    play(self, 1, "A", "B");
    for (int i = 0; i < 3; i++) { /* its trophies are saved first */
        wait_ms(self, TOURNAMENT_IDLE_MS);
        finish_writes(self);
    }
    assert_false(tournaments_at(self->all, 0).in_memory);

    stop_server(self);
    assert_ok(store_open(&self->loop, self->folder, &self->config.store, NULL));
    self->all = tournaments_create(&self->config);
    assert_ok(tournaments_restore(self->all, NULL));
    assert_false(tournaments_at(self->all, 0).in_memory);
    assert_string_equal(tournaments_at(self->all, 0).state, "finished");

    visitor *page = arcade_watch(self->arcade, tournaments_find_feed(self->all, feed_id, NULL));
    assert_ok(find_event(self));
    wait_ms(self, 2 * TOURNAMENT_IDLE_MS);
    assert_sees(page, "tournament.podium.0.name", "'A'");
    record(self, "{'type':'undo','match':1}");
    restart_with_clock_stepped(self, 0);
    assert_string_equal(tournaments_at(self->all, 0).state, "running");
}

static int64_t rating_of_a(hall *self) {
    assert_int_equal(query(self, "SELECT round(sum(rating)) FROM ratings"), 3000);
    return query(
        self, "SELECT round(rating) FROM ratings JOIN players ON id = player_id WHERE name = 'A'");
}

static void ratings_follow_a_ruling_once_it_is_public(void **state) {
    hall *self = begin(state, 2, "{'format':'round_robin','delay_s':60}");
    watch(self, AUDIENCE_PUBLIC);
    play(self, 1, "A", "B");
    record(self, "{'type':'correct','rules':2,'match':1,'winner':2}");
    wait_ms(self, DELAY_MS - 1000);
    assert_int_equal(rating_of_a(self), 1662);
    restart_with_clock_stepped(self, 0);
    watch(self, AUDIENCE_PUBLIC);
    wait_ms(self, 2000);
    assert_int_equal(rating_of_a(self), 1338);
    record(self, "{'type':'correct','rules':2,'match':1,'winner':null}");
    wait_ms(self, DELAY_MS + STEP_MS);
    assert_int_equal(rating_of_a(self), 1500);
    record(self, "{'type':'correct','rules':2,'match':1,'winner':2}");
    record(self, "{'type':'undo','match':1}");
    wait_ms(self, DELAY_MS + STEP_MS);
    assert_int_equal(rating_of_a(self), 1500);
    assert_int_equal(query(self, "SELECT sum(games) + (SELECT ranked FROM matches) FROM ratings"),
                     0);
}

static void use_up_the_reserve(arcade *world) {
    cave_ref cave;
    room *opened;
    assert_ok(catalog_pick(world->catalog, NULL, 0, &cave, NULL));
    room_options options = {
        .mode = room_mode_find("race"), .visibility = ROOM_HIDDEN, .cave = &cave, .level = 1};
    for (int i = 0; i < DIRECTORY_HIDDEN_RESERVE; i++)
        assert_ok(directory_open(world->rooms, &options, &opened, NULL));
}

static void a_server_with_no_room_to_spare_pauses_and_says_why(void **state) {
    use_up_the_reserve(((hall *)*state)->arcade);
    hall *self = begin(state, 26, "{}"); /* ten first games, in an arcade of eight rooms */
    assert_sees(watch(self, AUDIENCE_PUBLIC), "tournament.paused", "true");
    assert_int_equal(query(self, "SELECT entry ->> 'reason' LIKE '%full%' FROM tournament_log"
                                 " ORDER BY seq DESC"),
                     1);
}

static cc_status deal(void *sets, cave_ref *out, cc_error *err) {
    cc_status status = catalog_pick(sets, "pool", 2, out, err);
    out->sealed = true;
    return status;
}

static void a_fresh_cave_is_dealt_for_each_game_and_hidden_until_it_starts(void **state) {
    catalog *sets = ((hall *)*state)->arcade->catalog;
    catalog_set_fresh_source(sets, deal, sets);
    hall *self = begin(state, 2, "{'caves':[{'set':'fresh'}]}");
    assert_sees(watch(self, AUDIENCE_PUBLIC), "games.items.0.cave.name", "'Two'");
    visitor *early = join(self, 1, "A");
    assert_int_equal(cc_mirror_board_count(early->mirror), 0);
    join(self, 1, "B");
    assert_int_equal(cc_mirror_board_count(early->mirror), 2);
}

/* At the first cave. */
static room *begin_try(hall *self, int place) {
    assert_ok(
        tournament_record(self->event, try_entry_create(&self->event->state, place, 0), NULL));
    wait_ms(self, 0);
    return (room *)tries_room_of(self->event, place);
}

static void a_try_is_used_by_whoever_sees_the_cave_and_by_nobody_else(void **state) {
    hall *self = begin(state, 2, "{'qualifier_s':600,'qualifier_tries':1}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    begin_try(self, 0);
    visitor_drop(arcade_join(self->arcade, begin_try(self, 1), "B"));
    wait_ms(self, 65000);
    assert_ok(qualifier_check_try(&self->event->state, 0, 0, NULL));
    assert_sees(page, "qualifying.items.0.runs", "[{'game':2,'diamonds':0}]");
    assert_int_equal(qualifier_check_try(&self->event->state, 1, 0, NULL), CC_CONFLICT);
    wait_ms(self, 600000 - 65000);
    assert_sees(page, "games.items.0.players", "[2,1]");
}

static void an_interrupted_try_waits_for_its_player_until_the_window_is_over(void **state) {
    hall *self = begin(state, 2, "{'qualifier_s':600}");
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    room *rooms[2];
    for (int place = 0; place < 2; place++) {
        rooms[place] = begin_try(self, place);
        visitor_drop(arcade_join(self->arcade, rooms[place], place ? "B" : "A"));
        one_try_claim(rooms[place], rooms[place]->referee); /* as after a restart */
    }
    wait_ms(self, 590000);
    visitor_hold(arcade_join(self->arcade, rooms[1], "B"), "right");
    wait_ms(self, NO_SHOW_MS);
    assert_sees(page, "qualifying.items.0.cleared", "1");
    assert_sees(page, "tournament.qualifier.phase", "'open'");
    wait_ms(self, 11000);
    assert_sees(page, "games.items.0.players", "[2,1]");
}

static live_game *await_heat(hall *self, int number) {
    for (wait_ms(self, 0); !games_find(self->event, number); wait_ms(self, 0))
        uv_run(&self->loop, UV_RUN_ONCE);
    return games_find(self->event, number);
}

static void a_heat_is_foretold_and_aired_again_if_the_public_missed_its_end(void **state) {
    hall *self = begin(state, 2, "{'format':'premiere','qualifier_s':60,'delay_s':60}");
    visitor_hold(arcade_join(self->arcade, begin_try(self, 1), "B"), "right");
    wait_ms(self, 60000);
    const live_game *heat = await_heat(self, 2);
    wait_ms(self, GAME_MS);
    assert_null(heat->room);
    stop_server(self);
    start_server(self);
    heat = await_heat(self, 2);
    int64_t foretold_ms = heat->shown.future[0].at_ms - scheduler_now_ms(self->arcade->clock);
    visitor *viewer = arcade_watch(self->arcade, heat->shown.feeds[AUDIENCE_PUBLIC]);
    wait_ms(self, (int)foretold_ms - 2 * STEP_MS);
    assert_sees(viewer, "standings.items.0.status", "'playing'");
    wait_ms(self, 4 * STEP_MS);
    assert_sees(viewer, "standings.items.0.status", "'exited'");
    assert_int_equal(stored_matches(self), 0);
    visitor *page = watch(self, AUDIENCE_PUBLIC);
    wait_ms(self, DELAY_MS + 10000);
    assert_sees(page, "tournament.podium.0.name", "'B'");
    assert_int_equal(stored_matches(self), 1);
}

#define hall_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        hall_test(matches_run_side_by_side_through_the_pool),
        hall_test(whoever_came_to_no_game_is_not_on_the_podium),
        hall_test(a_forfeit_before_any_play_earns_no_place_on_the_podium),
        hall_test(nor_does_one_in_a_heat),
        hall_test(no_shows_are_decided_at_the_deadline),
        hall_test(a_stall_of_the_server_counts_against_nobody),
        hall_test(a_pause_stops_games_and_deadlines_and_keeps_seats),
        hall_test(rulings_close_the_games_that_they_overtake),
        hall_test(the_public_sees_a_game_out_before_its_result),
        hall_test(a_restart_keeps_results_and_the_delay),
        hall_test(a_result_that_cannot_be_saved_is_shown_and_saved_later),
        hall_test(a_refused_ruling_leaves_no_trace_and_a_result_during_it_is_kept),
        hall_test(a_write_by_someone_else_is_not_passed_over),
        hall_test(any_altered_or_missing_entry_is_damage),
        hall_test(a_step_of_the_wall_clock_neither_shows_a_result_early_nor_hides_it),
        hall_test(a_finished_tournament_is_in_memory_only_while_it_is_wanted),
        hall_test(ratings_follow_a_ruling_once_it_is_public),
        hall_test(a_try_is_used_by_whoever_sees_the_cave_and_by_nobody_else),
        hall_test(an_interrupted_try_waits_for_its_player_until_the_window_is_over),
        hall_test(a_heat_is_foretold_and_aired_again_if_the_public_missed_its_end),
        hall_test(a_fresh_cave_is_dealt_for_each_game_and_hidden_until_it_starts),
        hall_test(a_server_with_no_room_to_spare_pauses_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
