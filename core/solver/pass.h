/* What the kinds of pass have in common. A pass looks for a win from one position, with one
 * temper, and gives up once it stops making progress. */
#pragma once

#include "core/base/buffer.h"
#include "core/solver/appraise.h"
#include "core/solver/stock.h"

typedef enum { CC_PASS_RUNNING, CC_PASS_WON, CC_PASS_LOST, CC_PASS_NO_MEMORY } cc_pass_state;

typedef struct {
    const cc_sim *start;   /* borrowed */
    cc_stock *stock;       /* likewise */
    cc_setbacks *setbacks; /* likewise */
    cc_temper temper;
    int width; /* how thorough to be */
    uint64_t seed;
} cc_pass_setup;

enum { CC_SEEN_SLOTS = 1 << 13 };

/* A kind of pass embeds this first in its own struct. */
typedef struct cc_pass cc_pass;
struct cc_pass {
    /* Runs the tactics of one position, and adds the ticks simulated to *work. */
    cc_pass_state (*advance)(cc_pass *pass, int64_t *work);
    void (*destroy)(cc_pass *pass);

    cc_pass_setup setup;
    cc_dice dice;
    cc_sim *trial;                /* where the latest tactic led */
    cc_survey before, after;      /* a tactic */
    cc_survey spare, router;      /* see cc_tactic_setup */
    cc_sim *preview, *saved[2];   /* likewise */
    cc_sim *trail[CC_TRAIL];      /* likewise */
    cc_sketcher *sketcher;        /* NULL if `after` must be a full survey */
    int cost_of_loss;             /* 0 if even the start seems lost */
    int diamonds;                 /* the most that any position has had */
    uint32_t seen[CC_SEEN_SLOTS]; /* hashes of grids, with the tick in the last bits */
    int unseen;                   /* outcomes since the last cc_pass_prepare */
    cc_buffer history;
    int32_t furthest; /* the history of the win, or else of the best attempt */
};

enum { CC_NO_HISTORY = -1, CC_TIME_UNIT = 256 };

/* Sets all but the two functions. False if out of memory; free it either way. */
bool cc_pass_init(cc_pass *pass, const cc_pass_setup *setup);
void cc_pass_free(cc_pass *pass);
/* How many simulations a pass over this cave may keep. */
int cc_pass_position_limit(const cc_scene *scene);
/* The cost of CC_TIME_UNIT ticks: a share of what is still to be gained, spread over the time left.
 */
int cc_pass_tick_cost(const cc_pass_setup *setup);
/* The value of `trial`, less what its ticks cost at that rate. */
int cc_pass_score(const cc_pass *pass, int value, int tick_cost);
/* Copies `trial` to *place, which it takes from the stock if that is NULL. False if out of memory.
 */
bool cc_pass_save(const cc_pass *pass, cc_sim **place);

/* Surveys `from`, and says how to play tactics of up to `limit` ticks from there. */
cc_tactic_setup cc_pass_prepare(cc_pass *pass, const cc_sim *from, int obstacle, int limit);
/* A runner on `trial`, which has been put where the first `length` inputs lead. */
cc_runner cc_pass_runner(cc_pass *pass, cc_input *inputs, int length, int limit);
/* Counts the diamonds of `trial` towards the most that any position has had. */
void cc_pass_note_diamonds(cc_pass *pass);
/* Whether the grid in `trial` has been met before at about the same tick, and no later. */
bool cc_pass_has_seen(cc_pass *pass);
/* How many tries more the position last prepared should count for, as its tactics led nowhere new.
 */
int cc_pass_staleness(const cc_pass *pass);
/* Whether the player in `trial` can stay alive a little longer. It takes some ticks, so it is asked
 * only of a position that a pass would take for its best or its draft. */
bool cc_pass_can_survive(cc_pass *pass);
/* Leaves the survey in `after`. */
cc_appraisal cc_pass_appraise(cc_pass *pass, const cc_sim *sim);

/* Stores the inputs that follow the history `before`, and returns the history that they end. */
int32_t cc_pass_extend(cc_pass *pass, int32_t before, const cc_input *inputs, int length);
bool cc_pass_is_history_full(const cc_pass *pass);
/* Appends a cc_input for every tick from the start to the end of `furthest`. */
void cc_pass_replay(const cc_pass *pass, cc_buffer *inputs);
