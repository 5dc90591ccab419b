/* Rooms on awkward caves, and players who try to get out of a result. */
#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "server/caves/cave_json.h"
#include "server/room/modes/contest.h"
#include "server/room/modes/solo.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

#define SMALL_CAVE(keys) "[cave]\nSize=2 1\n" keys "[map]\nPX\n[/map]\n[/cave]\n"

typedef struct {
    arcade *world;
    room *room;
    visitor *ada, *bob;
} scene;

static scene count_down(void **state, const room_mode *mode, const char *caves) {
    scene s = {.world = *state};
    arcade_add_set(s.world, "caves", caves);
    s.room = arcade_open(s.world, mode, "Ada");
    s.ada = arcade_join(s.world, s.room, "Ada");
    s.bob = arcade_join(s.world, s.room, "Bob");
    visitor_say(s.ada, "{'type':'ready'}");
    visitor_say(s.bob, "{'type':'ready'}");
    assert_sees(s.bob, "room.phase", "'countdown'");
    return s;
}

static scene lose_a_race(void **state) {
    scene s = count_down(state, &RACE_MODE, CORRIDOR_SET("", CORRIDOR("One")));
    arcade_await(s.world, s.room, PHASE_PLAYING);
    visitor_hold(s.bob, "right");
    scheduler_advance(s.world->clock, 5000);
    return s;
}

static void assert_the_loss_counts(scene s) {
    arcade_await(s.world, s.room, PHASE_RESULT);
    assert_true(s.world->saved[0].ranked);
    assert_int_equal(s.world->saved[0].standings[0].rank, 2);
}

static void a_race_with_no_time_for_one_tick_still_ends(void **state) {
    scene s = count_down(state, &RACE_MODE, CORRIDOR_SET("", SMALL_CAVE("CaveTime=0\n")));
    arcade_await(s.world, s.room, PHASE_RESULT);
    assert_sees(s.bob, "standings.items.0.status", "'timeout'");
    assert_int_equal(s.world->saved_count, 1);
}

static void the_owner_cannot_void_a_lost_race_by_kicking(void **state) {
    scene s = lose_a_race(state);
    visitor_say(s.ada, "{'type':'kick','seat':1}");
    assert_int_equal(s.bob->ending, STILL_OPEN);
    assert_the_loss_counts(s);
}

static void nobody_can_void_a_lost_race_by_coming_back_as_a_bot(void **state) {
    scene s = lose_a_race(state);
    visitor_drop(s.ada);
    cJSON *join = cJSON_Parse("{\"name\": \"Ada\", \"bot\": true,"
                              " \"token\": \"Ada-0123456789abcdef0123456789abcdef\"}");
    room_receive(s.room, &s.ada->link, "join", join);
    cJSON_Delete(join);
    assert_null(s.ada->link.seat);
    assert_the_loss_counts(s);
}

static void the_longest_texts_leave_the_room_document_small(void **state) {
    arcade *world = *state;
    char *quotes = calloc(CC_MAX_TEXT_BYTES + 1, 1);
    memset(quotes, '"', CC_MAX_TEXT_BYTES);
    cc_buffer text = {0};
    cc_buffer_printf(&text, CORRIDOR_SET("", SMALL_CAVE("Description=%s\nStory=%s\n")), quotes,
                     quotes);
    arcade_add_set(world, "wordy", cc_buffer_text(&text));
    cc_buffer_free(&text);
    free(quotes);

    visitor *ada = arcade_join(world, arcade_open(world, &SOLO_MODE, "Ada"), "Ada");
    assert_sees(ada, "room.phase", "'playing'");
    cJSON *cave = cave_json(&ada->link.room->cave.ref);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(cave, "story")) + 4095, "\"…");
    cJSON_Delete(cave);
}

static void a_set_named_like_a_reserved_one_is_not_taken_for_it(void **state) {
    arcade *world = *state;
    arcade_add_set(world, "mine", CORRIDOR_SET("Name=Draft\n", CORRIDOR("One")));
    assert_string_equal(catalog_find(world->catalog, "mine")->name, "Draft");
    assert_null(catalog_find(world->catalog, DRAFT_SET_ID));
}

static void a_speedrun_counts_for_the_caves_it_began_on(void **state) {
    arcade *world = *state;
    arcade_add_set(world, "today", CORRIDOR_SET("", CORRIDOR("One")));
    char key[CAVE_KEY_SIZE];
    memcpy(key, catalog_at(world->catalog, 0)->key, sizeof key);
    room *run = arcade_open(world, &SPEEDRUN_MODE, "Ada");
    visitor_hold(arcade_join(world, run, "Ada"), "right");
    assert_ok(catalog_put_cave(world->catalog, "today", 1, NULL, NULL));
    arcade_await(world, run, PHASE_RESULT);
    assert_string_equal(world->saved[0].speedrun_key, key);
}

static void every_cave_of_a_set_carries_its_own_key(void **state) {
    arcade *world = *state;
    arcade_add_set(world, "two", CORRIDOR_SET("", CORRIDOR("One") SMALL_CAVE("")));
    for (int number = 1; number <= 2; number++) {
        cave_ref ref = catalog_cave(catalog_at(world->catalog, 0), number);
        char key[CAVE_KEY_SIZE];
        cave_key(ref.cave, key);
        assert_string_equal(ref.key, key);
    }
}

static room *play_on_a_cave_from(arcade *world, cave_origin origin, const char *name) {
    room *opened = arcade_open(world, &SOLO_MODE, name);
    arcade_join(world, opened, name);
    opened->cave.ref.origin = origin;
    assert_true(opened->state.round.ranked);
    return opened;
}

static int32_t played_ms(const room *self) {
    return cc_match_time_ms(game_match(self->game));
}

static void past_the_budget_visitors_caves_slow_down_and_the_hosts_do_not(void **state) {
    enum { PLAYED_MS = 600, TICK_MS = 10, ROOMS = 8 };
    arcade *world = *state;
    static tick_budget budget;
    world->host.budget = &budget;
    directory_destroy(world->rooms); /* it has a copy of the host */
    world->rooms = directory_create(&world->host, ROOMS);
    arcade_add_set(world, "huge",
                   CORRIDOR_SET("", "[cave]\nSize=256 256\nFrameTime=10\n"
                                    "[objects]\nPoint=1 1 INBOX\n[/objects]\n[/cave]\n"));
    room *hosts = play_on_a_cave_from(world, CAVE_HOSTS, "Ada");
    room *published = play_on_a_cave_from(world, CAVE_PUBLISHED, "Bob");
    scheduler_advance(world->clock, PLAYED_MS / 2);
    assert_int_equal(played_ms(published), played_ms(hosts));
    assert_true(published->state.round.ranked);

    for (char name[] = "C"; directory_count(world->rooms) < ROOMS; name[0]++)
        play_on_a_cave_from(world, CAVE_PUBLISHED, name);
    scheduler_advance(world->clock, PLAYED_MS);
    assert_in_range(played_ms(hosts), PLAYED_MS * 3 / 2 - TICK_MS, PLAYED_MS * 3 / 2 + TICK_MS);
    assert_in_range(played_ms(published), PLAYED_MS / 2, played_ms(hosts) - 10 * TICK_MS);
    assert_true(hosts->state.round.ranked);
    assert_false(published->state.round.ranked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arcade_test(a_race_with_no_time_for_one_tick_still_ends),
        arcade_test(the_owner_cannot_void_a_lost_race_by_kicking),
        arcade_test(nobody_can_void_a_lost_race_by_coming_back_as_a_bot),
        arcade_test(the_longest_texts_leave_the_room_document_small),
        arcade_test(a_set_named_like_a_reserved_one_is_not_taken_for_it),
        arcade_test(a_speedrun_counts_for_the_caves_it_began_on),
        arcade_test(every_cave_of_a_set_carries_its_own_key),
        arcade_test(past_the_budget_visitors_caves_slow_down_and_the_hosts_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
