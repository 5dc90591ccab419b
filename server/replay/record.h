/* A finished game on its way to storage. */
#pragma once

#include "core/match/rescue.h"
#include "server/base/player.h"
#include "server/replay/match_file.h"

enum { STORED_ID_SIZE = 24 };

/* With a `match_id`, a game is an attempt to save that one, and is stored as nothing else. */
typedef struct {
    int64_t match_id;
    int seat;
    cc_rescue_result result;
} rescue_attempt;

/* All of it is borrowed for the call to `save`. */
typedef struct {
    const char *room_id; /* with `round`, what to pass to directory_report_saved */
    int round;
    const cc_match *match;
    const cave_ref *cave;    /* NULL in a game without caves */
    const player *lineup;    /* one per seat of the match */
    const int *seat_numbers; /* likewise: what each went by in the room */
    bool ranked;             /* false with a bot or a take-over */
    bool unlisted;           /* its room was */
    rescue_attempt rescue;

    /* Solo runs only. */
    bool by_program; /* which played it from the start, in a room where a person would be ranked */
    const char *run_id;       /* if the game takes a run through a whole set a step on, or NULL */
    const char *finished_set; /* with it: the set's key if the game completes the run, or NULL */
    int unlocked_cave;        /* the number in the set that the player has now reached, or 0 */
    const char *speedrun_id;  /* the same for every game of one speedrun, or NULL */
    const char *speedrun_key; /* with it: which leaderboard the run is for */
    int64_t speedrun_ms;      /* the whole run's time if this game completes it, or 0 */
} game_record;

typedef struct {
    /* Must not block. The outcome goes to directory_report_saved. */
    void (*save)(void *context, const game_record *record);
    void *context;
} game_recorder;

enum { SPEEDRUN_ID_LIMIT = 33 };

/* A game_record that owns what it needs, so that it can cross to the store's thread. */
typedef struct {
    match_file file;
    player lineup[CC_MAX_PLAYERS];
    bool ranked, unlisted, by_program;
    char run_id[SPEEDRUN_ID_LIMIT], finished_set[CAVE_KEY_SIZE];
    int unlocked_cave;
    char speedrun_id[SPEEDRUN_ID_LIMIT], speedrun_key[CAVE_KEY_SIZE];
    int64_t speedrun_ms;
    rescue_attempt rescue;
} game_result;

/* Release it with match_file_free on its `file`. */
cc_status result_from_record(game_result *result, const game_record *record, cc_error *err);
