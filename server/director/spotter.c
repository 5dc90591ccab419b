#include "server/director/spotter.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "core/rules/cave_scene.h"

enum { CLOSE_DIAMONDS = 2 };

/* What each sign adds to the tension of a game that is being played, which starts at 1. */
enum { FOR_QUOTA = 3, FOR_OPEN_EXIT = 5, FOR_CLOSENESS = 1 };

bool spotter_is_race(const spotter *self) {
    return cc_mirror_board_count(self->mirror) > 1;
}

bool spotter_decides(const spotter *self, cc_moment_kind kind, bool has_one) {
    if (kind == CC_MOMENT_LEAD_CHANGE)
        return !spotter_is_race(self);
    return (kind == CC_MOMENT_FINISH || kind == CC_MOMENT_CLOSE_FINISH) && !has_one;
}

static int counter(const spotter *self, int seat, int index) {
    const cc_scene *scene = cc_mirror_scene(self->mirror, spotter_is_race(self) ? seat : 0);
    return scene && index < scene->counter_count ? scene->counters[index] : 0;
}

static int diamonds_of(const spotter *self, int seat) {
    int player = spotter_is_race(self) ? 0 : seat;
    return counter(self, seat,
                   CC_COUNTER_PLAYERS + player * CC_PLAYER_COUNTERS + CC_PLAYER_DIAMONDS);
}

static int player_count(const spotter *self) {
    return spotter_is_race(self) ? cc_mirror_board_count(self->mirror) : 2;
}

/* Between the two who have the most diamonds. */
static bool is_close(const spotter *self) {
    int most = 0, next = 0;
    for (int seat = 0; seat < player_count(self); seat++) {
        int found = diamonds_of(self, seat);
        next = found > most ? most : found > next ? found : next;
        most = found > most ? found : most;
    }
    return most - next <= CLOSE_DIAMONDS;
}

static int progress_of(const spotter *self, int seat) {
    if (counter(self, seat, CC_COUNTER_EXIT_OPEN))
        return FOR_QUOTA + FOR_OPEN_EXIT;
    int64_t found = counter(self, seat, CC_COUNTER_DIAMONDS);
    int required = counter(self, seat, CC_COUNTER_REQUIRED);
    return required > 0 && found < required ? (int)(FOR_QUOTA * found / required) : FOR_QUOTA;
}

int spotter_tension(const spotter *self) {
    if (self->phase != CC_GAME_PLAYING || self->decided)
        return self->phase == CC_GAME_STARTING || self->phase == CC_GAME_PLAYING;
    int furthest = 0;
    for (int seat = 0; seat < player_count(self); seat++)
        furthest = progress_of(self, seat) > furthest ? progress_of(self, seat) : furthest;
    return 1 + furthest + (is_close(self) ? FOR_CLOSENESS : 0);
}

static void report_moment(const spotter *self, cc_moment_kind kind) {
    self->hooks.on_moment(self->hooks.context, kind);
}

static void report_finish(spotter *self) {
    self->decided = true;
    report_moment(self, is_close(self) ? CC_MOMENT_CLOSE_FINISH : CC_MOMENT_FINISH);
}

static void on_tick(void *context, int board, const cc_scene *scene, const cc_delta *delta) {
    spotter *self = context;
    (void)board;
    (void)scene;
    for (int i = 0; i < delta->event_count; i++) {
        if (delta->events[i].kind == CC_EVENT_DEATH)
            report_moment(self, CC_MOMENT_DEATH);
        if (delta->events[i].kind == CC_EVENT_EXITED && !self->decided)
            report_finish(self);
    }
}

static cc_game_phase phase_of(const cJSON *room) {
    static const char *const NAMES[] = {
        [CC_GAME_STARTING] = "countdown", [CC_GAME_PLAYING] = "playing", [CC_GAME_OVER] = "result"};
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(room, "phase"));
    if (!name || cJSON_IsTrue(cJSON_GetObjectItem(room, "paused")))
        return CC_GAME_WAITING;
    for (cc_game_phase phase = CC_GAME_STARTING; phase <= CC_GAME_OVER; phase++)
        if (strcmp(name, NAMES[phase]) == 0)
            return phase;
    return CC_GAME_WAITING;
}

static void read_room(spotter *self, const cJSON *room) {
    cc_game_phase before = self->phase;
    self->phase = phase_of(room);
    if (self->phase != CC_GAME_OVER || before == CC_GAME_OVER)
        return;
    if (self->decided)
        report_moment(self, CC_MOMENT_RESULT);
    else
        report_finish(self);
}

static int row_field(const cJSON *standings, int row, const char *key) {
    const cJSON *rows = cJSON_GetObjectItem(standings, "items");
    const cJSON *field = cJSON_GetObjectItem(cJSON_GetArrayItem(rows, row), key);
    return field ? field->valueint : 0;
}

static void read_standings(spotter *self, const cJSON *standings) {
    if (row_field(standings, 1, "rank") <= 1)
        return;
    int before = self->leader;
    self->leader = row_field(standings, 0, "seat");
    if (before != CC_NOBODY && before != self->leader)
        report_moment(self, CC_MOMENT_LEAD_CHANGE);
}

static void read_document(spotter *self, const cc_record *record) {
    bool is_room = strcmp(record->topic, "room") == 0;
    if (!is_room && strcmp(record->topic, "standings") != 0)
        return;
    cJSON *json = cJSON_ParseWithLength((const char *)record->body.bytes, record->body.size);
    (is_room ? read_room : read_standings)(self, json);
    cJSON_Delete(json);
}

void spotter_apply(spotter *self, const cc_record *record) {
    if (cc_mirror_apply_record(self->mirror, record, NULL))
        self->cursor = (feed_cursor){0};
    else if (record->kind == CC_RECORD_DOCUMENT)
        read_document(self, record);
    if (self->hooks.on_record)
        self->hooks.on_record(self->hooks.context, record);
}

static void on_flush(void *context) {
    spotter *self = context;
    cc_span news = feed_read(self->listener.source, &self->cursor);
    for (cc_record record; cc_record_next(&news, &record);)
        spotter_apply(self, &record);
    if (feed_is_closed(self->listener.source))
        feed_unlisten(&self->listener);
}

bool spotter_start(spotter *self, feed *source, spotter_hooks hooks) {
    *self = (spotter){.mirror = cc_mirror_create(),
                      .hooks = hooks,
                      .listener = {.on_flush = on_flush, .context = self},
                      .leader = CC_NOBODY};
    if (!self->mirror)
        return false;
    cc_mirror_listen(self->mirror, on_tick, self);
    if (source) {
        feed_listen(source, &self->listener);
        on_flush(self);
    }
    return true;
}

void spotter_stop(spotter *self) {
    feed_unlisten(&self->listener);
    cc_mirror_destroy(self->mirror);
}
