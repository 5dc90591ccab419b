/* All that a room knows, apart from its game, its sockets and its timers. It holds no pointers, and
 * nor does a mode's own state, so both can be copied and stored. Times are the scheduler's. */
#pragma once

#include "server/room/room.h"

enum { ROOM_KICKS_REMEMBERED = 32 };

typedef enum { PHASE_LOBBY, PHASE_COUNTDOWN, PHASE_PLAYING, PHASE_RESULT, PHASE_OVER } room_phase;
typedef enum { SAVE_NONE, SAVE_PENDING, SAVE_DONE, SAVE_FAILED } save_progress;

struct seat {
    bool taken, ready;
    bool awaited; /* see absence.h */
    player who;   /* has no name while the seat is only reserved */
    int64_t away_since_ms;
    int match_seat; /* its seat in the match shown, or NO_SEAT */
};

typedef struct {
    char text[NET_ADDRESS_SIZE]; /* from address_network; may be empty */
} kicked_network;

/* Who plays the game being shown. */
typedef struct {
    int number;
    bool ranked;
    int seat_count;
    player lineup[CC_MAX_PLAYERS];  /* by match seat, and kept when someone leaves */
    int room_seats[CC_MAX_PLAYERS]; /* likewise */
    bool scripted;                  /* the room's script plays the match seats that nobody has */
    bool touched;                   /* a player has done something */
    bool retiring;                  /* every seat's next input is to retire */
    int pauses, outages; /* how often a lone player has stopped it, and lost the connection */
} room_round;

typedef struct {
    char id[ROOM_ID_SIZE];
    room_visibility visibility;
    char watch_key[ROOM_ID_SIZE]; /* see audience.h; usually empty */
    bool unranked;
    bool unrecorded; /* its games are not stored */
    int level;
    cc_carried carried; /* into the next game */

    room_round round;
    room_phase phase;
    int64_t phase_ends_ms; /* 0 for never */
    bool paused, half_speed;
    bool self_paced;   /* its lone player moves on from a win, and a loss is not dwelt on */
    int64_t active_ms; /* when a player last did something */

    int capacity, owner;
    seat seats[CC_MAX_PLAYERS];
    player kicked[ROOM_KICKS_REMEMBERED];
    kicked_network kicked_from[ROOM_KICKS_REMEMBERED];
    int kick_count;
    player lapsed[CC_MAX_PLAYERS]; /* the latest to lose a seat by staying away */
    int lapse_count;

    struct {
        save_progress progress;
        int round;
        char match_id[STORED_ID_SIZE];
        cc_error error;
    } save;
} room_state;
