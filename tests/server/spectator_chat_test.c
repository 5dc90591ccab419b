/* The cost of a spectators' chat is bounded, however many speak. */
#include "server/people/spectators/chat.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/wire/record.h"
#include "server/base/json.h"
#include "server/feed/publisher.h"
#include "tests/support/test.h"

typedef struct {
    scheduler *clock;
    chat_log *log;
    publisher game;
    spectator_chat *chat;
    feed_listener viewer;
    feed_cursor cursor;
    int notes, lines, gems;
    size_t bytes;
} scene;

static void read_notes(void *context) {
    scene *s = context;
    cc_span news = feed_read(s->viewer.source, &s->cursor);
    s->bytes += news.size;
    for (cc_record record; cc_record_next(&news, &record);) {
        if (record.kind != CC_RECORD_NOTE)
            continue;
        cJSON *note = cJSON_ParseWithLength((const char *)record.body.bytes, record.body.size);
        s->notes++;
        s->lines += cJSON_GetArraySize(cJSON_GetObjectItem(note, "lines"));
        s->gems += (int)json_number(cJSON_GetObjectItem(note, "reactions"), "gem");
        cJSON_Delete(note);
    }
}

static int set_up(void **state) {
    scene *s = *state = calloc(1, sizeof *s);
    s->clock = scheduler_create_fake();
    s->log = chat_log_create();
    assert_ok(publisher_open(&s->game, s->clock, NULL));
    publisher_document(&s->game, "room", cJSON_CreateObject());
    publisher_flush(&s->game);
    s->chat = spectator_chat_create(s->clock, s->log, "test");
    s->viewer = (feed_listener){.on_flush = read_notes, .context = s};
    feed_listen(spectator_chat_feed(s->chat, s->game.feed), &s->viewer);
    read_notes(s);
    return 0;
}

static int tear_down(void **state) {
    scene *s = *state;
    feed_unlisten(&s->viewer);
    spectator_chat_destroy(s->chat);
    publisher_close(&s->game);
    chat_log_destroy(s->log);
    scheduler_destroy(s->clock);
    free(s);
    return 0;
}

static chat_speaker speaker(int number, const char *network) {
    chat_speaker made = {.who.name = "Fan", .network = network};
    snprintf(made.who.id, sizeof made.who.id, "%016x", number);
    return made;
}

static cc_status say(scene *s, chat_speaker who, const char *text) {
    cJSON *answer = cJSON_CreateObject();
    cc_status status = spectator_chat_say(s->chat, &who, text, answer, NULL);
    cJSON_Delete(answer);
    return status;
}

/* A hundred tries a second for 20 s, from that many speakers in turn. Returns how many passed. */
static int flood(scene *s, int speakers, const char *network, const char *text) {
    int passed = 0;
    for (int i = 0; i < 2000; i++) {
        passed += say(s, speaker(i % speakers, network), text) == CC_OK;
        scheduler_advance(s->clock, 10);
    }
    scheduler_advance(s->clock, SPECTATOR_NOTE_EVERY_MS);
    assert_int_equal(s->lines, passed);
    return passed;
}

static void a_crowd_gets_five_lines_and_two_notes_a_second(void **state) {
    scene *s = *state;
    assert_in_range(flood(s, 2000, "", "hello"), 100, 110);
    assert_in_range(s->notes, 40, 41);
    cJSON *late = spectator_chat_json(s->chat);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(late, "lines")), 50);
    cJSON_Delete(late);
}

static void long_lines_count_for_more(void **state) {
    scene *s = *state;
    char flags[200 * 8 + 1] = "";
    for (size_t i = 0; i < 200; i++)
        memcpy(flags + 8 * i, "🇳🇿", 9);
    assert_in_range(flood(s, 2000, "", flags), 20, 22);
    assert_true(s->bytes < 45000);
}

static void one_speaker_gets_a_line_in_two_seconds(void **state) {
    assert_in_range(flood(*state, 1, "", "hello"), 13, 14);
}

static void fresh_tokens_from_one_network_leave_room_for_others(void **state) {
    assert_in_range(flood(*state, 2000, "203.0.113.1", "hello"), 39, 40);
    assert_ok(say(*state, speaker(5000, "203.0.113.2"), "hello"));
}

static void a_held_line_comes_when_the_delay_has_passed(void **state) {
    scene *s = *state;
    chat_speaker caster = speaker(1, ""), removed = speaker(2, "");
    caster.ahead_ms = removed.ahead_ms = 30000;
    assert_ok(say(s, caster, "what a finish"));
    assert_ok(say(s, removed, "rude"));
    spectator_chat_remove(s->chat, "player", removed.who.id);
    scheduler_advance(s->clock, 29999);
    assert_int_equal(s->notes, 0);
    scheduler_advance(s->clock, 1);
    assert_int_equal(s->lines, 1);
    scheduler_advance(s->clock, 5000);
    assert_int_equal(s->lines, 1);
}

static void a_large_audience_sends_a_share_of_its_reactions(void **state) {
    scene *s = *state;
    feed_add_viewers(s->viewer.source, 10000);
    assert_true(spectator_chat_review(s->chat));
    assert_int_equal(feed_viewers(s->game.feed), 10000);
    cJSON *taps = cJSON_Parse("{\"gem\": 1}");
    for (int i = 0; i < 500; i++) {
        chat_speaker who = speaker(i, "");
        assert_ok(spectator_chat_react(s->chat, &who, taps, NULL));
    }
    cJSON_Delete(taps);
    scheduler_advance(s->clock, 1000);
    assert_int_equal(s->notes, 1);
    assert_int_equal(s->gems, 10000);
    feed_unlisten(&s->viewer);
    assert_false(spectator_chat_review(s->chat));
    assert_int_equal(feed_viewers(s->game.feed), 0);
}

#define scene_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_crowd_gets_five_lines_and_two_notes_a_second),
        scene_test(long_lines_count_for_more),
        scene_test(one_speaker_gets_a_line_in_two_seconds),
        scene_test(fresh_tokens_from_one_network_leave_room_for_others),
        scene_test(a_held_line_comes_when_the_delay_has_passed),
        scene_test(a_large_audience_sends_a_share_of_its_reactions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
