/* Chooses what a broadcast shows next. All times are on the audience's clock, so a broadcast with a
 * delay knows of moments that lie in the future. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CC_PLAN_STEP_MS = 500, /* plan this often */
    CC_HOLD_MS = 4000,     /* the shortest shot */
    CC_RUN_UP_MS = 1500,   /* a moment is best seen from this long before it */
    CC_FOLLOW_MS = 1000,   /* and until this long after */
    CC_LINGER_MS = 2500,   /* on a result, if nothing else is on */
    CC_BRACKET_MS = 8000,  /* between two replays */
    CC_MAX_TENSION = 10,
};

typedef enum {
    CC_MOMENT_RESULT, /* the end of a game that had been decided already */
    CC_MOMENT_LEAD_CHANGE,
    CC_MOMENT_DEATH,
    CC_MOMENT_FINISH,
    CC_MOMENT_CLOSE_FINISH,
} cc_moment_kind;

typedef struct {
    cc_moment_kind kind;
    int64_t at_ms;
} cc_moment;

typedef enum { CC_GAME_WAITING, CC_GAME_STARTING, CC_GAME_PLAYING, CC_GAME_OVER } cc_game_phase;

/* A game as the audience could see it now, and what is known to happen in it. */
typedef struct {
    int game;
    cc_game_phase phase;
    int64_t phase_since_ms;
    int tension;              /* how promising it looks, up to CC_MAX_TENSION */
    const cc_moment *moments; /* in order of time */
    int moment_count;
} cc_prospect;

typedef enum { CC_SHOT_BRACKET, CC_SHOT_GAME, CC_SHOT_REPLAY } cc_shot_kind;

typedef struct {
    cc_shot_kind kind;
    int game; /* 0 with the bracket */
} cc_shot;

typedef struct {
    int64_t now_ms;
    cc_shot shot;
    int64_t shot_since_ms;
    bool replay_running;
    int unseen_replay; /* a game whose replay has yet to be shown, or 0 */
    const cc_prospect *prospects;
    int prospect_count;
} cc_situation;

cc_shot cc_plan_shot(const cc_situation *now);
