#include "server/room/challenges.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/base/json.h"
#include "tests/support/arcade.h"

typedef struct {
    arcade *site;
    challenges *all;
    char id[32], room_id[ROOM_ID_SIZE]; /* of the latest */
} rig;

static int set_up(void **state) {
    rig *self = calloc(1, sizeof *self);
    arcade_set_up(state);
    self->site = *state;
    arcade_add_set(self->site, "hall",
                   "[BDCFF]\n[game]\n[cave]\n[map]\nWWWWW\nWPdXW\nWWWWW\n[/map]\n[/cave]\n"
                   "[/game]\n[/BDCFF]\n");
    directory_destroy(self->site->rooms);
    self->site->rooms = directory_create(&self->site->host, DIRECTORY_DEFAULT_ROOM_LIMIT);
    self->all = challenges_create(self->site->rooms);
    *state = self;
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    *state = self->site;
    free(self->all);
    free(self);
    return arcade_tear_down(state);
}

static cc_status send_from(rig *self, const char *address, const char *from, const char *to) {
    const player sender = arcade_player(from), receiver = arcade_player(to);
    cave_ref cave;
    assert_ok(catalog_pick(self->site->catalog, "hall", 0, &cave, NULL));
    const room_options options = {.mode = room_mode_find("race"),
                                  .owner = &sender,
                                  .address = address,
                                  .cave = &cave,
                                  .level = 1,
                                  .capacity = 2,
                                  .visibility = ROOM_UNLISTED};
    cJSON *sent = NULL;
    cc_status status = challenges_send(self->all, &options, &receiver, &sent, NULL);
    if (!status) {
        text_copy(self->id, sizeof self->id, json_text(sent, "id"));
        text_copy(self->room_id, sizeof self->room_id, json_text(sent, "room"));
    }
    cJSON_Delete(sent);
    return status;
}

static cc_status ask(rig *self, const char *from, const char *to) {
    return send_from(self, NULL, from, to);
}

static void assert_sent_is(rig *self, const char *name, const char *expected) {
    const player who = arcade_player(name);
    cJSON *list = challenges_list(self->all, &who);
    assert_string_equal(json_text(cJSON_GetObjectItem(list, "sent"), "state"), expected);
    cJSON_Delete(list);
}

static room *latest_room(const rig *self) {
    return directory_find(self->site->rooms, self->room_id);
}

static void it_expires_after_two_minutes(void **state) {
    rig *self = *state;
    const player bob = arcade_player("Bob");
    cJSON *accepted = NULL;
    assert_ok(ask(self, "Ada", "Bob"));
    arcade_join(self->site, latest_room(self), "Ada");
    scheduler_advance(self->site->clock, CHALLENGE_OPEN_MS - 1);
    assert_sent_is(self, "Ada", "open");
    scheduler_advance(self->site->clock, 1);
    assert_int_equal(challenges_accept(self->all, self->id, &bob, &accepted, NULL), CC_CONFLICT);
    assert_sent_is(self, "Ada", "expired");
}

static void it_ends_with_its_senders_seat_or_when_the_other_is_taken(void **state) {
    rig *self = *state;
    assert_ok(ask(self, "Ada", "Bob"));
    scheduler_advance(self->site->clock, SEAT_HOLD_MS + 5000);
    assert_sent_is(self, "Ada", "withdrawn");

    assert_ok(ask(self, "Ada", "Bob"));
    arcade_join(self->site, latest_room(self), "Eve");
    assert_sent_is(self, "Ada", "withdrawn");

    assert_ok(ask(self, "Ada", "Bob"));
    arcade_join(self->site, latest_room(self), "Bob");
    assert_sent_is(self, "Ada", "accepted");
}

static void a_refusal_holds_for_ten_minutes(void **state) {
    rig *self = *state;
    const player bob = arcade_player("Bob");
    assert_ok(ask(self, "Ada", "Bob"));
    assert_ok(challenges_end(self->all, self->id, &bob, NULL));
    assert_sent_is(self, "Ada", "declined");
    scheduler_advance(self->site->clock, CHALLENGE_KEPT_MS - 1);
    assert_int_equal(ask(self, "Ada", "Bob"), CC_LIMIT);
    scheduler_advance(self->site->clock, 1);
    assert_ok(ask(self, "Ada", "Bob"));
}

/* How many of 200 are let through. A NULL name is a new player each time. */
static int count_sent(rig *self, const char *address, const char *from, const char *to) {
    int count = 0;
    for (int i = 0; i < 200; i++) {
        char sender[16], receiver[16];
        snprintf(sender, sizeof sender, "From%d", i);
        snprintf(receiver, sizeof receiver, "To%d", i);
        count += !send_from(self, address, from ? from : sender, to ? to : receiver);
    }
    return count;
}

static void pestering_is_bounded(void **state) {
    rig *self = *state;
    assert_int_equal(count_sent(self, NULL, "Ada", "Bob"), 3);
    assert_int_equal(count_sent(self, NULL, "Eve", NULL), 10);
    assert_int_equal(count_sent(self, "192.0.2.1", NULL, "Cy"), 3);
    scheduler_advance(self->site->clock, CHALLENGE_OPEN_MS);
    assert_int_equal(count_sent(self, "192.0.2.1", NULL, "Cy"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_expires_after_two_minutes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(it_ends_with_its_senders_seat_or_when_the_other_is_taken,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_refusal_holds_for_ten_minutes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(pestering_is_bounded, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
