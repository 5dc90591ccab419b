/* Players who do anything at any moment. A sanitizer, the rooms' own assertions and a spectator's
 * mirror are the judges. */

#include "core/bot/dice.h"
#include "server/room/modes/contest.h"
#include "server/room/modes/practice.h"
#include "server/room/modes/rerun.h"
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

enum { ROOMS = 12, STEPS = 400, PLAYERS = 3 };

static const char CAVES[] =
    CORRIDOR_SET("Lives=2 9\n", CORRIDOR("One") CORRIDOR_WITH("Bonus", "Intermission=true\n", "")
                                    CORRIDOR_WITH("Rushed", "CaveTime=0\n", ""));
static const char *const NAMES[PLAYERS] = {"Ada", "Bob", "Cy"};
static const char *const MESSAGES[] = {
    "{'type':'ready'}",
    "{'type':'ready'}",
    "{'type':'ready'}",
    "{'type':'ready','ready':false}",
    "{'type':'retry'}",
    "{'type':'continue'}",
    "{'type':'pause'}",
    "{'type':'pause','paused':false}",
    "{'type':'pause','paused':false}",
    "{'type':'self_paced'}",
    "{'type':'again'}",
    "{'type':'rewind'}",
    "{'type':'rewind','ms':20000}",
    "{'type':'speed','half':true}",
    "{'type':'speed'}",
    "{'type':'add_bot'}",
    "{'type':'kick','seat':2}",
    "{'type':'kick','seat':3}",
    "{'type':'choose','cave':3}",
    "{'type':'choose','cave':1,'level':2}",
};

static void come_back(room *target, visitor *who, const char *name) {
    player same = arcade_player(name);
    assert_ok(player_set_name(&same, name, NULL));
    cc_mirror_destroy(who->mirror);
    who->mirror = cc_mirror_create();
    who->cursor = (feed_cursor){0};
    who->link.last_seq = who->seq = 0;
    seats_join(target, &who->link, &same);
}

static void act(arcade *world, visitor *who, cc_dice *dice) {
    int roll = cc_dice_below(dice, 200);
    if (roll < 100)
        visitor_say(who, "%s", MESSAGES[cc_dice_below(dice, CC_COUNT_OF(MESSAGES))]);
    else if (roll < 130)
        visitor_hold(who, roll < 125 ? "right" : "give_up");
    else if (roll < 140)
        visitor_drop(who);
    else if (roll < 141)
        visitor_say(who, "{'type':'leave'}");
    else
        scheduler_advance(world->clock, roll < 170 ? 1 : cc_dice_below(dice, 4000));
}

/* Returns how many games were saved. */
static int romp(const room_mode *mode, const void *details, uint64_t seed) {
    void *state;
    assert_int_equal(arcade_set_up(&state), 0);
    arcade *world = state;
    arcade_add_set(world, "caves", CAVES);
    player owner = arcade_player(NAMES[0]);
    cave_ref cave = catalog_cave(catalog_at(world->catalog, 0), 1);
    room_options options = {
        .mode = mode, .owner = &owner, .cave = &cave, .level = 1, .details = details};
    room *target;
    assert_ok(directory_open(world->rooms, &options, &target, NULL));
    arcade_watch(world, target->out.feed);
    visitor *players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        players[i] = arcade_join(world, target, NAMES[i]);

    cc_dice dice = {seed};
    int saved = 0;
    for (int step = 0; step < STEPS && directory_count(world->rooms); step++) {
        int i = mode->max_players > 1 ? cc_dice_below(&dice, PLAYERS) : 0;
        if (players[i]->link.seat)
            act(world, players[i], &dice);
        else
            come_back(target, players[i], NAMES[i]);
        saved += world->saved_count;
        world->saved_count = 0;
    }
    arcade_tear_down(&state);
    return saved;
}

static void romp_in_rooms(const room_mode *mode, const void *details) {
    int saved = 0;
    for (int seed = 0; seed < ROOMS; seed++)
        saved += romp(mode, details, seed);
    assert_true(saved > 0);
}

static void runs_and_contests_survive(void **state) {
    (void)state;
    const room_mode *modes[] = {&SOLO_MODE, &SPEEDRUN_MODE, &RACE_MODE, &COOP_MODE, &VERSUS_MODE};
    for (size_t i = 0; i < CC_COUNT_OF(modes); i++)
        romp_in_rooms(modes[i], NULL);
}

static void practice_survives_and_saves_nothing(void **state) {
    (void)state;
    for (int seed = 0; seed < ROOMS; seed++)
        assert_int_equal(romp(&PRACTICE_MODE, NULL, seed), 0);
}

static void ghosts_and_take_overs_survive(void **state) {
    (void)state;
    game_script script = {.rules = cc_mode_find("race"), .level = 1, .seat_count = 2};
    assert_ok(cc_moves_parse(&script.moves[0], ".10 r30", NULL));
    assert_ok(cc_moves_parse(&script.moves[1], ".10 r3 d2 .50", NULL));
    rerun_details details = {.match_id = "1", .script = &script};
    romp_in_rooms(&RERUN_MODE, &details);
    details = (rerun_details){"1", &script, .take_over = true, .seat = 1, .time_ms = 1300};
    romp_in_rooms(&RERUN_MODE, &details);
    cc_moves_free(&script.moves[0]);
    cc_moves_free(&script.moves[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_and_contests_survive),
        cmocka_unit_test(practice_survives_and_saves_nothing),
        cmocka_unit_test(ghosts_and_take_overs_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
