/* The inside of a room, for this folder and its modes: the state, and what ties it to a running
 * process. Whoever enters a room from outside (a message, a wakeup) ends with room_publish. */
#pragma once

#include "core/bot/bot.h"
#include "core/match/playback.h"
#include "server/base/allowance.h"
#include "server/room/forecast/seat.h"
#include "server/room/game.h"
#include "server/room/keys.h"
#include "server/room/state.h"

/* Where a seat's inputs come from. */
typedef struct {
    player_link *link; /* NULL for the server's bots, and while the player is away */
    cc_bot *bot;
    key_tracker keys;
    char last_address[NET_ADDRESS_SIZE]; /* outlasts the link */
    seat_forecast forecast;
    int ping_ms;
    allowance actions, chat;
} seat_connection;

/* What the audience was last told of the game. */
typedef struct {
    cc_standing standings[CC_MAX_PLAYERS];
    cc_lead lead;
    int64_t standings_ms, lead_ms, started_ms;
} shown_game;

typedef enum { RESUME_NONE, RESUME_WAITING, RESUME_COUNTDOWN } resume_stage;

/* How much of a room the journal has. Zeroed, it has nothing. */
typedef struct {
    bool state_stored, cave_stored, parked;
    cc_moves_cursor inputs_stored[CC_MAX_PLAYERS];
    int64_t swept, first_inputs_sweep; /* the latest sweep, and the first since its checkpoint */
} journal_marks;

struct room {
    room_state state;
    void *mode_state;
    void *mode_work; /* is not stored, and starts NULL. The mode frees it when it closes */

    const room_host *host;
    const room_mode *mode;
    const struct duel_referee *referee; /* of a tournament's game, until it lets go */
    cave_copy cave;
    game *game;
    game_script *script; /* may be NULL */
    cc_playback playback;
    seat_connection connections[CC_MAX_PLAYERS]; /* by seat */
    wakeup phase_end, upkeep;
    struct {
        resume_stage stage;
        int awaited_seats; /* a bit for each */
        wakeup deadline;
    } resume; /* see resume.h */
    journal_marks marks;
    int64_t accounts_version;             /* see identities.h */
    char quota_address[NET_ADDRESS_SIZE]; /* of the first to join, who is charged for its games */

    publisher out;
    shown_game shown;
    int shown_viewers;
    bool changed; /* the `room` document is out of date */
    bool pings_changed, closing;
    bool parked; /* it is closing, and stays on disk */

    /* Set by whoever keeps the room: it has closed, and must now be destroyed. */
    void (*on_closed)(void *context, room *self);
    /* Likewise: whether one more room may await an owner from this address. */
    bool (*may_await)(void *context, const char *address);
    void *keeper;
};

/* `options` must have passed room_permit. */
cc_status room_create(const room_host *host, const room_options *options, room **out,
                      cc_error *err);
/* Its two halves, for a room that is restored in between. */
cc_status room_allocate(const room_host *host, const room_mode *mode, room **out, cc_error *err);
void room_start(room *self);
void room_destroy(room *self);

/* Whether it holds a run that its player could continue another time. */
bool room_can_wait(const room *self);
/* And that player has gone, so the run should wait on disk instead of in a room. */
bool room_should_park(const room *self);
/* For a room that the journal has stored as parked. */
void room_close_parked(room *self);

int64_t room_now_ms(const room *self);
/* The mode's `phase_ended` runs after `duration_ms`; 0 means never. */
void room_set_phase(room *self, room_phase phase, int64_t duration_ms);
void room_set_paused(room *self, bool paused);
/* Call it when a reason to hold the game has come or gone. */
void room_run_or_hold_game(room *self);
/* Asks room_permit again for the room as it is now, and takes on any stricter terms. */
cc_status room_renew_permit(room *self, cc_error *err);
/* Sends everything that has been written, and the `room` document if it changed. */
void room_publish(room *self);
/* Either `match_id` or `error` is NULL. */
void room_report_saved(room *self, int round, const char *match_id, const char *error);
