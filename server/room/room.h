/* Seats, a mode and its boards. The struct is open because the files of this folder and the modes
 * work on it together; code elsewhere only reads it. Whoever enters a room from outside (a message,
 * a wakeup) ends with room_publish. */
#pragma once

#include "core/bot/bot.h"
#include "core/match/playback.h"
#include "server/base/allowance.h"
#include "server/caves/catalog.h"
#include "server/room/game.h"
#include "server/room/keys.h"
#include "server/room/link.h"
#include "server/room/mode.h"

enum { ROOM_ID_SIZE = 11, ROOM_KICKS_REMEMBERED = 32, NO_SEAT = -1 };

/* What rooms share. It outlives them. */
typedef struct {
    scheduler *clock;
    const catalog *catalog;
    game_recorder recorder;
    savings_service savings;
    lateness *ticks; /* may be NULL */
    bool chat;
    bool draining; /* the server is about to stop, so no game may begin */
} room_host;

typedef enum { PHASE_LOBBY, PHASE_COUNTDOWN, PHASE_PLAYING, PHASE_RESULT, PHASE_OVER } room_phase;
typedef enum { SAVE_NONE, SAVE_PENDING, SAVE_DONE, SAVE_FAILED } save_state;

struct seat {
    bool taken, ready;
    player who;        /* has no name while the seat is only reserved */
    player_link *link; /* NULL for the server's bots, and while the player is away */
    cc_bot *bot;
    int64_t away_since_ms;
    int match_seat; /* its seat in the match shown, or NO_SEAT */
    key_tracker keys;
    int ping_ms;
    allowance actions, chat;
};

/* The game being shown. */
typedef struct {
    game *game;
    int number;
    bool ranked;
    int seat_count;
    player lineup[CC_MAX_PLAYERS];  /* by match seat, and kept when someone leaves */
    int room_seats[CC_MAX_PLAYERS]; /* likewise */
    const game_script *script;      /* plays the match seats that nobody has; may be NULL */
    cc_playback playback;
    bool touched;                      /* a player has done something */
    bool retiring;                     /* every seat's next input is to retire */
    cc_standing shown[CC_MAX_PLAYERS]; /* as last published */
    int64_t shown_ms, shown_start_ms;
} room_round;

struct room {
    char id[ROOM_ID_SIZE];
    const room_host *host;
    const room_mode *mode;
    void *mode_state;
    room_visibility visibility;
    bool unranked;
    publisher out;

    cave_copy cave;
    int level;
    cc_carried carried; /* into the next game */
    room_round round;
    room_phase phase;
    wakeup phase_end;
    bool paused;

    int capacity, owner;
    seat seats[CC_MAX_PLAYERS];
    player kicked[ROOM_KICKS_REMEMBERED];
    int kick_count;

    struct {
        save_state state;
        int round;
        char match_id[STORED_ID_SIZE];
        cc_error error;
    } save;

    bool changed; /* the `room` document is out of date */
    bool pings_changed, closing;
    int shown_viewers;
    int64_t active_ms; /* when a player last did something */
    wakeup upkeep;

    /* Set by whoever keeps the room: it has closed, and must now be destroyed. */
    void (*on_closed)(void *context, room *self);
    void *keeper;
};

/* Fails with CC_IO while it is draining. */
cc_status room_host_refuses_games(const room_host *host, cc_error *err);

cc_status room_create(const room_host *host, const room_options *options, room **out,
                      cc_error *err);
void room_destroy(room *self);
/* Closes the room once the caller has returned to the loop. */
void room_close(room *self);

int64_t room_now_ms(const room *self);
/* The mode's `phase_ended` runs after `duration_ms`; 0 means never. */
void room_set_phase(room *self, room_phase phase, int64_t duration_ms);
void room_set_paused(room *self, bool paused);
/* Sends everything that has been written, and the `room` document if it changed. */
void room_publish(room *self);
/* Either `match_id` or `error` is NULL. */
void room_report_saved(room *self, int round, const char *match_id, const char *error);
