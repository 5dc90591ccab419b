/* Rooms on a fake clock, with visitors in place of sockets. */
#pragma once

#include "core/wire/mirror.h"
#include "server/room/absence.h"
#include "server/room/directory.h"
#include "server/room/internal.h"
#include "tests/support/test.h"

enum { VISITOR_LIMIT = 64, SAVED_LIMIT = 64, STILL_OPEN = -1, CLOSED_NORMALLY = -2 };

/* A player or a spectator. */
typedef struct {
    player_link link;
    feed_listener listener;
    feed_cursor cursor;
    cc_mirror *mirror;
    cJSON *parsed;
    int ending; /* a net_failure, STILL_OPEN or CLOSED_NORMALLY */
    int seq, notes, forecasts;
    size_t forecast_bytes;
    char refusal[320];
} visitor;

/* What the recorder was given. */
typedef struct {
    int round, unlocked_cave;
    bool ranked;
    int64_t speedrun_ms;
    char speedrun_key[CAVE_KEY_SIZE];
    cc_standing standings[CC_MAX_PLAYERS];
} saved_game;

typedef struct {
    scheduler *clock;
    catalog *catalog;
    room_host host;
    directory *rooms;
    visitor visitors[VISITOR_LIMIT];
    int visitor_count;
    saved_game saved[SAVED_LIMIT];
    int saved_count;
} arcade;

/* cmocka fixtures; *state is the arcade. */
int arcade_set_up(void **state);
int arcade_tear_down(void **state);
#define arcade_test(test) cmocka_unit_test_setup_teardown(test, arcade_set_up, arcade_tear_down)

void arcade_add_set(arcade *self, const char *id, const char *bdcff);
/* A player whose token is made from `name`. */
player arcade_player(const char *name);
/* A public room on the first cave of the first set. */
room *arcade_open(arcade *self, const room_mode *mode, const char *owner_name);
visitor *arcade_join(arcade *self, room *target, const char *name);
visitor *arcade_watch(arcade *self, feed *source);
/* Lets time pass until the room is in that phase. */
void arcade_await(arcade *self, const room *target, room_phase phase);

/* Sends a message in which ' stands for ". */
void visitor_say(visitor *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Presses a key and keeps it down. */
void visitor_hold(visitor *self, const char *key);
void visitor_release(visitor *self);
void visitor_drop(visitor *self);
/* The value at a path such as "room.seats.0.name" as JSON with ' for ", or "absent". Borrowed
 * until the next call. */
const char *visitor_sees(visitor *self, const char *path);

#define assert_sees(who, path, json) assert_string_equal(visitor_sees(who, path), json)
