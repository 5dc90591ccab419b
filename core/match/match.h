/* One game from its first tick to its result: boards, the order in which they tick, the inputs as
 * applied and the standings. Live rooms, replays and `verify` all run this same code. Time is
 * simulated milliseconds from the start, so a result never depends on when a message arrived. */
#pragma once

#include "core/base/status.h"
#include "core/board/board.h"
#include "core/cave/moves.h"

typedef struct cc_cave cc_cave;
typedef struct cc_mode cc_mode;
typedef struct cc_match cc_match;

/* A change that would make a recorded game play out differently adds a version, and applies only
 * from that version on. */
enum {
    CC_RULES_LAST_LEFT_WINS = 2,
    CC_RULES_SHOPS_WAIT = 2,
    CC_RULES_VERSION = 2, /* the newest */
};

/* Whether a match recorded under this version of the rules can be played here. */
bool cc_rules_released(int version);

/* Whatever a board asks for, no tick is shorter and no match longer than this. */
enum { CC_MIN_TICK_MS = 10, CC_MAX_MATCH_MS = 60 * 60 * 1000 };

enum { CC_MAX_CARRIED = 4 };

/* What a player brings from earlier games, such as saved coins. */
typedef struct {
    int32_t values[CC_MAX_CARRIED];
} cc_carried;

typedef struct {
    const char *name;
    int32_t max; /* the least is 0 */
} cc_carried_field;

/* "solo", "race", "coop", "versus" or "expedition"; NULL for any other name. */
const cc_mode *cc_mode_find(const char *name);
/* Shows solo games on one cave and seed as a race. No stored match has it, so it cannot be found.
 */
extern const cc_mode CC_SIDE_BY_SIDE;
const char *cc_mode_name(const cc_mode *mode);
/* "caves" or "expedition". */
const char *cc_mode_game(const cc_mode *mode);
bool cc_mode_needs_cave(const cc_mode *mode);
/* Whether its inputs have an aim and a dash. */
bool cc_mode_is_aimed(const cc_mode *mode);
/* What the values of a cc_carried mean, in order, up to a row with no name. Never NULL. */
const cc_carried_field *cc_mode_carried(const cc_mode *mode);

typedef struct {
    const cc_mode *mode;
    const cc_cave *cave; /* must outlive the match; NULL if the mode needs none */
    int level;           /* 1 to 5 */
    uint32_t seed;
    int seat_count;
    cc_carried carried;
    int rules_version; /* 0 for the newest, which cc_match_setup_of then gives by its number */
} cc_match_setup;

typedef enum {
    CC_SEAT_PLAYING,
    CC_SEAT_EXITED,
    CC_SEAT_DEAD, /* for good; someone about to respawn is still playing */
    CC_SEAT_TIMEOUT,
    CC_SEAT_RETIRED,
    CC_SEAT_UNOPPOSED, /* won, because all the others retired */
    CC_SEAT_STATUS_COUNT,
} cc_seat_status;

/* "playing", "exited", "dead", "timeout", "retired" or "unopposed". */
const char *cc_seat_status_name(cc_seat_status status);

typedef struct {
    int32_t rank; /* from 1; equal results share a rank */
    cc_seat_status status;
    int32_t time_ms; /* when the seat stopped playing; 0 until then */
    int32_t score, diamonds, deaths, kills;
} cc_standing;

/* What a lead is counted in. The first four have no margin. */
typedef enum {
    CC_LEAD_LEVEL,  /* nobody is ahead alone */
    CC_LEAD_STAYED, /* the runner-up has left */
    CC_LEAD_EXIT,   /* only the leader is out */
    CC_LEAD_QUOTA,  /* only the leader's exit is open */
    CC_LEAD_CELLS,  /* nearer the exit, across plus down */
    CC_LEAD_TIME_MS,
    CC_LEAD_DIAMONDS,
    CC_LEAD_KILLS,
    CC_LEAD_SCORE,
    CC_LEAD_DEATHS, /* fewer */
} cc_lead_measure;

/* The first thing in which the leader beats the runner-up. Zeroed, the game is level. */
typedef struct {
    cc_lead_measure by;
    int seat, over;
    int32_t margin;
} cc_lead;

/* Where a seat plays: the board, and its player number there. */
typedef struct {
    int board, player;
} cc_place;

cc_status cc_match_create(const cc_match_setup *setup, cc_match **out, cc_error *err);
/* Whether a match could start with this setup. It fails as cc_match_create would. */
cc_status cc_match_check(const cc_match_setup *setup, cc_error *err);
/* A new match in the same state; NULL if out of memory. */
cc_match *cc_match_clone(const cc_match *match);
void cc_match_destroy(cc_match *match);

const cc_match_setup *cc_match_setup_of(const cc_match *match);
int cc_match_board_count(const cc_match *match);
const cc_board *cc_match_board(const cc_match *match, int board);
const cc_scene *cc_match_scene(const cc_match *match, int board);
cc_place cc_match_place(const cc_match *match, int seat);

bool cc_match_over(const cc_match *match);
/* The time of the latest tick. */
int32_t cc_match_time_ms(const cc_match *match);
/* When those still playing run out of time. The first exit may bring it forward. */
int32_t cc_match_deadline_ms(const cc_match *match);
/* When that board ticks next. */
int32_t cc_match_due_ms(const cc_match *match, int board);
/* How often it has ticked. Unlike its scene's tick, this goes on through a restart. */
int32_t cc_match_turns(const cc_match *match, int board);
/* The board that ticks next, and when. Only while the match is not over. */
int cc_match_next_board(const cc_match *match);
int32_t cc_match_next_ms(const cc_match *match);
/* Ticks that board. `inputs` has one entry per seat; those of seats on the board are applied and
 * recorded. The result is borrowed until the next step. */
const cc_delta *cc_match_step(cc_match *match, const cc_input *inputs);

/* One per seat, in seat order, and current after every step. */
const cc_standing *cc_match_standings(const cc_match *match);
/* Level where all rank alike, as with one seat. */
cc_lead cc_match_lead(const cc_match *match);

/* A seat's inputs as applied, one for each tick of its board for as long as it played. NULL if
 * memory ran out while recording them. */
const cc_moves *cc_match_moves(const cc_match *match, int seat);
/* A hash of every input and every tick so far. */
uint64_t cc_match_digest(const cc_match *match);
