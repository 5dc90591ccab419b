/* The steps that tactics are made of. A runner plays them on a simulation and notes the inputs.
 * Once it has ended, by a win, a fatal move or a route that fails, further steps do nothing. */
#pragma once

#include "core/bot/dice.h"
#include "core/solver/survey.h"

enum { CC_LONGEST_TACTIC = 400, CC_TRAIL = 8 };
enum { CC_WORK_OF_SURVEY = 10 }; /* roughly, in ticks */

typedef struct {
    cc_sim *sim;
    int length, mark;
} cc_saved_point;

/* How many errands have lately come to nothing, of those with a boulder from a cell and of those
 * with one to it. See load.h. */
typedef struct {
    uint8_t from, to;
} cc_setbacks;

typedef struct {
    const cc_survey *survey; /* of the position before the tactic, or at its latest look round */
    cc_survey *spare;        /* for looking round */
    cc_survey *router;       /* for careful ways */
    cc_sim *preview;         /* for looking ahead */
    cc_sim *const *trail;    /* CC_TRAIL of them, for dodging */
    cc_setbacks *setbacks;   /* of each cell */
    cc_dice *dice;
    cc_sim *sim;
    const cc_scene *scene;
    const cc_delta *delta; /* of its latest tick */
    const cc_sim *start;   /* where the inputs lead from */
    cc_input *inputs;
    int length, limit;
    int foreseen;           /* ticks simulated in `preview` */
    int obstacle;           /* see cc_tactic_setup */
    int focus;              /* a cell near which to choose targets, or -1 for near the player */
    int digging;            /* what a cell to dig adds to a careful way's length */
    bool careful;           /* goes round, where it can, sooner than dig under a boulder */
    bool daring;            /* steps beside flies and under what falls, which is not always fatal */
    bool dodges;            /* see dodge.h */
    bool aims;              /* notes `release`, for cc_aim */
    int release;            /* which input last set something falling where flies can come, or -1 */
    int site;               /* where a blast is wanted, or -1 */
    int load_from, load_to; /* the ends of the latest delivery's path */
    int lives;              /* how many more fatal moves may be taken back */
    cc_saved_point saved[2]; /* the older first; kept up while it has lives */
    bool is_plain;           /* as in cc_temper */
    bool was_falling;
    bool ended, fatal;
} cc_runner;

typedef bool (*cc_cell_test)(const cc_survey *survey, int cell);

static inline int cc_here(const cc_runner *run) {
    return cc_player_cell(run->scene);
}

static inline int cc_beside(const cc_runner *run, int cell, cc_way way) {
    return cc_survey_next(run->survey, cell, way);
}

/* What is there now, in classic terms. */
static inline cc_element cc_seen(const cc_runner *run, int cell) {
    return run->scene->details ? cc_meaning_of(run->scene, cell, cc_sim_elements(run->sim)[cell])
                               : run->scene->cells[cell];
}

static inline cc_kind cc_kind_wanted(const cc_runner *run) {
    return run->scene->counters[CC_COUNTER_EXIT_OPEN] ? CC_KIND_EXIT : CC_KIND_DIAMOND;
}

static inline int cc_roll(cc_runner *run, int count) {
    return cc_dice_below(run->dice, count);
}

static inline cc_way cc_either_side(cc_runner *run) {
    return cc_roll(run, 2) ? CC_EAST : CC_WEST;
}

void cc_press(cc_runner *run, cc_input input);
/* Lets a runner go on after a route has failed. False if it has ended for another reason. */
bool cc_carry_on(cc_runner *run);
/* Saves where it is. From then on cc_recover takes back so many fatal moves. */
void cc_keep_lives(cc_runner *run, int lives);
/* `mark` is whatever the caller needs to go on from here. */
void cc_save_point(cc_runner *run, int mark);
/* Goes back to the last saved point but one, and returns its mark. */
int cc_take_back(cc_runner *run);
bool cc_looks_unsafe(const cc_runner *run, int cell);
void cc_pause(cc_runner *run, int ticks);
void cc_grab(cc_runner *run, int step);
/* Takes one step, first waiting a little for the way to clear or a boulder to give. */
bool cc_step(cc_runner *run, int step);
void cc_stride(cc_runner *run, cc_way way, int steps);
/* Pushes the boulder on that side by a grab, so that the player does not take its place. */
void cc_nudge(cc_runner *run, cc_way way);
/* Follows a surveyed route. If it does not get there, the tactic is over. */
void cc_follow(cc_runner *run, const cc_survey *route, int target);
/* The same by the runner's own survey, or by a careful way. */
void cc_walk_to(cc_runner *run, int target);

/* Surveys about `count` cells round where the player now is. */
void cc_look_round(cc_runner *run, int count);
/* The same as far as the nearest diamond or open exit, which it returns; or -1. */
int cc_look_for(cc_runner *run, cc_kind kind, int count);
/* Takes a full survey in `spare`, as though the player were at the cell. */
void cc_look_from(cc_runner *run, int cell);
/* A cell within a plain walk that passes the test, near ones more often; -1 if there is none. */
int cc_choose(cc_runner *run, cc_cell_test wanted, int pickiness);
