#include "tests/support/arcade.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/room/seats.h"

enum { PATIENCE_MS = 20 * 60 * 1000, TEST_ROOM_LIMIT = 8 };

static void remember_game(void *context, const game_record *record) {
    arcade *self = context;
    assert_true(self->saved_count < SAVED_LIMIT);
    assert_true(cc_match_over(record->match));
    saved_game *saved = &self->saved[self->saved_count++];
    *saved = (saved_game){.round = record->round,
                          .unlocked_cave = record->unlocked_cave,
                          .ranked = record->ranked,
                          .speedrun_ms = record->speedrun_ms};
    if (record->speedrun_key)
        snprintf(saved->speedrun_key, sizeof saved->speedrun_key, "%s", record->speedrun_key);
    memcpy(saved->standings, cc_match_standings(record->match),
           (size_t)cc_match_setup_of(record->match)->seat_count * sizeof(cc_standing));
}

int arcade_set_up(void **state) {
    arcade *self = *state = calloc(1, sizeof *self);
    if (!self)
        return -1;
    self->clock = scheduler_create_fake();
    self->catalog = catalog_create();
    self->host = (room_host){.clock = self->clock,
                             .catalog = self->catalog,
                             .recorder = {remember_game, self},
                             .chat = true};
    self->host.forecasts = forecast_queue_create(
        self->clock, (forecast_budget){FORECAST_DEFAULT_CPU_PERCENT, FORECAST_DEFAULT_MEGABITS,
                                       .branch_ns = 1000});
    self->rooms = directory_create(&self->host, TEST_ROOM_LIMIT);
    return 0;
}

int arcade_tear_down(void **state) {
    arcade *self = *state;
    directory_destroy(self->rooms);
    for (int i = 0; i < self->visitor_count; i++) {
        feed_unlisten(&self->visitors[i].listener);
        cc_mirror_destroy(self->visitors[i].mirror);
        cJSON_Delete(self->visitors[i].parsed);
    }
    catalog_destroy(self->catalog);
    forecast_queue_destroy(self->host.forecasts);
    scheduler_destroy(self->clock);
    free(self);
    return 0;
}

void arcade_add_set(arcade *self, const char *id, const char *bdcff) {
    cc_cave_set *caves;
    assert_ok(
        cc_cave_set_read((cc_span){(const uint8_t *)bdcff, strlen(bdcff)}, NULL, &caves, NULL));
    assert_ok(catalog_add(self->catalog, id, caves, false, NULL));
}

#define TOKEN_FORMAT "%s-0123456789abcdef0123456789abcdef"

player arcade_player(const char *name) {
    char token[128];
    player who;
    snprintf(token, sizeof token, TOKEN_FORMAT, name);
    assert_ok(player_from_token(token, &who, NULL));
    return who;
}

room *arcade_open(arcade *self, const room_mode *mode, const char *owner_name) {
    player owner = arcade_player(owner_name);
    cave_ref cave;
    room *opened;
    assert_ok(catalog_pick(self->catalog, NULL, 0, &cave, NULL));
    room_options options = {.mode = mode, .owner = &owner, .cave = &cave, .level = 1};
    assert_ok(directory_open(self->rooms, &options, &opened, NULL));
    return opened;
}

static void read_feed(void *context) {
    visitor *self = context;
    cc_span rest = feed_read(self->listener.source, &self->cursor);
    for (cc_record record; cc_record_next(&rest, &record);) {
        assert_ok(cc_mirror_apply_record(self->mirror, &record, NULL));
        self->notes += record.kind == CC_RECORD_NOTE;
    }
    assert_int_equal(rest.size, 0);
}

static void follow(player_link *link, feed *source) {
    visitor *self = (visitor *)link;
    feed_unlisten(&self->listener);
    self->cursor = (feed_cursor){0};
    feed_listen(source, &self->listener);
    read_feed(self);
}

static void receive(player_link *link, const cJSON *message) {
    (void)link;
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(message, "type")), "seat");
}

static void take_forecast(player_link *link, cc_span record) {
    visitor *self = (visitor *)link;
    self->forecasts++;
    self->forecast_bytes += record.size;
}

static void refuse(player_link *link, const char *reason) {
    visitor *self = (visitor *)link;
    text_copy(self->refusal, sizeof self->refusal, reason);
}

static void end(player_link *link, net_failure failure, const char *message) {
    visitor *self = (visitor *)link;
    self->ending = message ? (int)failure : CLOSED_NORMALLY;
    text_copy(self->refusal, sizeof self->refusal, message ? message : "");
    feed_unlisten(&self->listener);
}

static visitor *add_visitor(arcade *self) {
    assert_true(self->visitor_count < VISITOR_LIMIT);
    visitor *added = &self->visitors[self->visitor_count++];
    *added = (visitor){.link = {.send = receive,
                                .refuse = refuse,
                                .follow = follow,
                                .send_forecast = take_forecast,
                                .end = end},
                       .listener = {.on_flush = read_feed, .context = added},
                       .mirror = cc_mirror_create(),
                       .ending = STILL_OPEN};
    return added;
}

static void replace_all(char *text, char from, char to) {
    for (; *text; text++)
        if (*text == from)
            *text = to;
}

static void deliver(visitor *self, room *target, char *text) {
    replace_all(text, '\'', '"');
    cJSON *message = cJSON_Parse(text);
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(message, "type"));
    assert_non_null(type);
    assert_non_null(target);
    self->refusal[0] = 0;
    room_receive(target, &self->link, type, message);
    cJSON_Delete(message);
}

visitor *arcade_join(arcade *self, room *target, const char *name) {
    visitor *added = add_visitor(self);
    char text[256];
    snprintf(text, sizeof text, "{'type':'join','name':'%s','token':'" TOKEN_FORMAT "'}", name,
             name);
    deliver(added, target, text);
    return added;
}

visitor *arcade_watch(arcade *self, feed *source) {
    visitor *added = add_visitor(self);
    follow(&added->link, source);
    return added;
}

void arcade_await(arcade *self, const room *target, room_phase phase) {
    for (int waited_ms = 0; target->state.phase != phase; waited_ms += 10) {
        assert_true(waited_ms < PATIENCE_MS);
        scheduler_advance(self->clock, 10);
    }
}

void visitor_say(visitor *self, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    deliver(self, self->link.room, text);
}

void visitor_hold(visitor *self, const char *key) {
    visitor_say(self, "{'type':'key','seq':%d,'key':'%s','state':'pressed'}", ++self->seq, key);
    visitor_say(self, "{'type':'key','seq':%d,'key':'%s','state':'held'}", ++self->seq, key);
}

void visitor_release(visitor *self) {
    visitor_say(self, "{'type':'release','seq':%d}", ++self->seq);
}

void visitor_drop(visitor *self) {
    feed_unlisten(&self->listener);
    room_drop_link(&self->link);
}

const char *visitor_sees(visitor *self, const char *path) {
    static char steps[128], shown[4096];
    text_copy(steps, sizeof steps, path);
    char *rest;
    cJSON_Delete(self->parsed);
    cJSON *item = self->parsed =
        cJSON_Parse(cc_mirror_document(self->mirror, strtok_r(steps, ".", &rest)));
    for (const char *step; (step = strtok_r(NULL, ".", &rest));)
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(step, NULL, 10))
                                   : cJSON_GetObjectItem(item, step);
    if (!item || !cJSON_PrintPreallocated(item, shown, sizeof shown, false))
        return "absent";
    replace_all(shown, '"', '\'');
    return shown;
}
