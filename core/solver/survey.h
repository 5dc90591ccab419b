/* A map of one position: what lies between the player and every cell, and a census. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "core/bot/kind.h"
#include "core/rules/sim.h"

enum { CC_MAX_BARRIER = 95, CC_UNREACHABLE = CC_MAX_BARRIER + 1 };
enum { CC_PUSH_BARRIER = 1, CC_BOULDER_BARRIER = 2, CC_AMOEBA_BARRIER = 4, CC_WALL_BARRIER = 5 };

enum { CC_STUCK_FOR_GOOD = 30 }; /* a `stuck_barrier` that only a blast gets past */
enum { CC_GROUND_VISITED = 0, CC_GROUND_OPEN = 1, CC_GROUND_OBSTRUCTED = 2 };

typedef struct cc_dam cc_dam;

/* What a survey takes for granted about a cave. */
typedef struct {
    bool line_shift;
    bool slants;         /* the player can step diagonally */
    int max_barrier;     /* beyond which a cell counts as out of reach */
    int swarm_barrier;   /* of a fly that has no room to move */
    int stuck_barrier;   /* of a boulder that cannot be shifted; 0 takes every one for loose */
    int flyless_barrier; /* added for a wall once no fly is left to blow it up */
    int amoeba_limit;    /* the size at which it is too big */
    cc_dam *dam;         /* that is to shut it in (see dam.h), or NULL */
    bool plans_blasts;   /* a sketch asks of each wall whether a fly could be blown up there */
    bool amoeba_passes;  /* it is hardly a barrier, as it will turn to diamonds */
    bool amoeba_plugs;   /* the player counts as something that encloses it */
    /* Whether it turns to diamonds when enclosed, when too big, and when a magic wall starts. */
    bool enclosed_pays, overgrown_pays, milling_pays;
} cc_survey_rules;

typedef struct {
    uint8_t barrier; /* how much must be shifted or blown up to get here; 0 is a plain walk */
    uint8_t way;     /* of the last step: a cc_way, or a slant */
    uint16_t steps;
} cc_access;

/* See haulage.h. */
typedef struct {
    uint16_t *wanted, *work;
    int16_t *onward;
    int lowest; /* of the cells where one is wanted */
} cc_haulage;

typedef struct cc_sketcher cc_sketcher;

typedef struct {
    cc_survey_rules rules;
    int width, size;
    uint16_t (*neighbours)[CC_WAYS]; /* of each cell, wrapping as the cave does */

    const uint8_t *elements; /* the true ones */
    const uint8_t *cells;    /* in classic terms */
    int player;              /* the cell he is in */
    cc_access *access;
    uint16_t *order;  /* cells by barrier, and by steps among those with none */
    int reached;      /* how many are in `order` */
    int walkable;     /* how many of them have no barrier */
    uint16_t *things; /* those of them that hold neither space nor dirt */
    int thing_count;
    int census[CC_KIND_COUNT];
    int amoeba_room;       /* the cells it holds or could grow into, counted up to the limit */
    int ticks_left;        /* before the time limit */
    int magic_ticks;       /* for which a magic wall can still mill */
    bool is_plug;          /* it could grow further if the player moved */
    cc_sketcher *sketcher; /* that made it (see sketch.h), or NULL */

    /* The rest is working memory. */
    uint8_t ground_of[CC_CLASSIC_COUNT], *ground; /* whether a cell is yet to be walked or forced */
    uint64_t *queue, *obstructions;
    int dirt, flies, barrier, wall_barrier;
    uint64_t *postponed; /* steps into cells behind a barrier that are not in `order` yet */
    int32_t *waiting;    /* links between those */
    int postponed_count;
    bool *flooded; /* all false between uses */
    uint16_t *flood;
    cc_haulage haulage;
    uint8_t *meanings; /* what `cells` points to in a later cave */
} cc_survey;

/* False if out of memory. Free the survey either way. */
bool cc_survey_init(cc_survey *survey, const cc_scene *scene, const cc_survey_rules *rules);
void cc_survey_free(cc_survey *survey);
/* Borrows the simulation's cells. Among routes of equal length, those that start `first` win. */
void cc_survey_take(cc_survey *survey, const cc_sim *sim, cc_way first);
/* The same as though the player were at `origin`, which may be an exit. */
void cc_survey_take_from(cc_survey *survey, const cc_sim *sim, cc_way first, int origin);
/* A quick one, of only the first `count` or so cells within a plain walk, and with no census. */
void cc_survey_glance(cc_survey *survey, const cc_sim *sim, cc_way first, int count);
/* Likewise, as far as the nearest thing of a kind, but for a shut exit. Returns its cell, or -1. */
int cc_survey_seek(cc_survey *survey, const cc_sim *sim, cc_way first, int count, cc_kind kind);
/* Likewise, as far as `goal`. */
void cc_survey_route(cc_survey *survey, const cc_sim *sim, cc_way first, int goal);
/* Reaches no cell at all, for a search of another kind to fill in from `origin`. */
void cc_survey_begin(cc_survey *survey, const cc_sim *sim, int origin);
/* Whether a fly there could move. */
bool cc_survey_has_room(const cc_survey *survey, int cell);

/* The parts that a sketch shares. The first reads the cells, and the last takes the census. */
void cc_survey_open(cc_survey *survey, const cc_sim *sim, int origin);
/* Anywhere, in reach or not. */
int cc_survey_count_flies(const cc_survey *survey);
/* Likewise, but it lists them too. The list needs a spare place. */
int cc_survey_list_flies(const cc_survey *survey, uint16_t *flies);
/* Of a wall that is met behind so much barrier. */
int cc_wall_barrier(const cc_survey *survey, int barrier_so_far);
void cc_survey_close(cc_survey *survey, const cc_sim *sim);

static inline int cc_least(int a, int b) {
    return a < b ? a : b;
}

static inline int cc_survey_next(const cc_survey *survey, int cell, cc_way way) {
    return survey->neighbours[cell][way];
}

enum { CC_AROUND = 8 };

/* One of the eight cells round this one. */
static inline int cc_survey_around(const cc_survey *survey, int cell, int which) {
    int side = cc_survey_next(survey, cell, which / 2);
    return which % 2 ? cc_survey_next(survey, side, cc_way_turned(which / 2, 1)) : side;
}

/* A step is a cc_way or a slant, which is CC_SLANT more than the way just anticlockwise of it. */
enum { CC_SLANT = CC_WAYS };

static inline int cc_step_count(const cc_survey *survey) {
    return survey->rules.slants ? CC_AROUND : CC_WAYS;
}

static inline int cc_step_reversed(int step) {
    return step ^ 2;
}

static inline cc_direction cc_step_direction(int step) {
    return (cc_direction)(cc_way_direction(step % CC_WAYS) + step / CC_SLANT);
}

static inline int cc_survey_step(const cc_survey *survey, int cell, int step) {
    return step < CC_SLANT ? cc_survey_next(survey, cell, step)
                           : cc_survey_around(survey, cell, 2 * (step - CC_SLANT) + 1);
}

/* In steps, were nothing in the way and no edge to wrap round. */
static inline int cc_survey_distance(const cc_survey *survey, int a, int b) {
    return abs(a % survey->width - b % survey->width) + abs(a / survey->width - b / survey->width);
}

static inline cc_kind cc_survey_kind(const cc_survey *survey, int cell) {
    return CC_KIND_OF[survey->cells[cell]];
}

/* The cell before this one on the way from the player. */
static inline int cc_survey_previous(const cc_survey *survey, int cell) {
    return cc_survey_step(survey, cell, cc_step_reversed(survey->access[cell].way));
}

static inline cc_kind cc_survey_kind_beside(const cc_survey *survey, int cell, cc_way way) {
    return cc_survey_kind(survey, cc_survey_next(survey, cell, way));
}

static inline int cc_player_cell(const cc_scene *scene) {
    return scene->actors[0].y * scene->width + scene->actors[0].x;
}

static inline bool cc_has_died(const cc_scene *scene) {
    return scene->actors[0].pose == CC_POSE_DEAD;
}

/* About how many ticks last so long, at the cave's present pace. */
static inline int cc_ticks_of(const cc_scene *scene, int ms) {
    return ms / (scene->next_tick_ms + 1);
}

static inline int cc_diamonds_needed(const cc_scene *scene) {
    const int32_t *counters = scene->counters;
    return counters[CC_COUNTER_EXIT_OPEN]
               ? 0
               : counters[CC_COUNTER_REQUIRED] - counters[CC_COUNTER_DIAMONDS];
}

static inline bool cc_scene_has(const cc_scene *scene, cc_element element) {
    return memchr(scene->cells, element, (size_t)scene->width * scene->height);
}

/* Anywhere, in reach or not. */
static inline bool cc_survey_has(const cc_survey *survey, cc_element element) {
    return memchr(survey->cells, element, survey->size);
}

static inline bool cc_is_diamond(const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) == CC_KIND_DIAMOND;
}

/* A diamond, or a butterfly that would give some. */
static inline bool cc_is_prize(const cc_survey *survey, int cell) {
    return cc_is_diamond(survey, cell) || cc_survey_kind(survey, cell) == CC_KIND_BUTTERFLY;
}

static inline bool cc_is_fly_kind(cc_kind kind) {
    return kind == CC_KIND_FIREFLY || kind == CC_KIND_BUTTERFLY;
}

static inline cc_way cc_fly_heading(cc_element fly) {
    return cc_way_turned(CC_WEST, fly - CC_FIREFLY_LEFT);
}

/* The quarters by which it turns whenever it can. */
static inline int cc_fly_turn(cc_element fly) {
    return fly >= CC_BUTTERFLY_LEFT ? 1 : CC_WAYS - 1;
}

/* Space, or something that will soon leave it so. */
static inline bool cc_is_vacant(cc_kind kind) {
    return kind == CC_KIND_SPACE || (kind > CC_KIND_BOULDER && kind < CC_KIND_AMOEBA);
}

static inline bool cc_is_diggable(cc_element element) {
    return element == CC_DIRT || element == CC_DIAMOND;
}

/* Whether a boulder rolls off it. */
static inline bool cc_is_round(cc_element element) {
    return element == CC_BOULDER || element == CC_DIAMOND || element == CC_WALL;
}

/* Whether a wall would grow into the cell, were it empty. */
static inline bool cc_holds_back_wall(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        cc_element next = survey->cells[cc_survey_next(survey, cell, way)];
        if (next == CC_EXPANDING_WALL ||
            next == (cc_way_is_level(way) ? CC_EXPANDING_WALL_H : CC_EXPANDING_WALL_V))
            return true;
    }
    return false;
}

/* A fly that comes there ends the game. */
static inline bool cc_is_beside_doll(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (survey->cells[cc_survey_next(survey, cell, way)] == CC_DOLL)
            return true;
    return false;
}

static inline bool cc_is_open_exit(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_EXIT_OPEN || survey->cells[cell] == CC_HIDDEN_EXIT_OPEN;
}

/* What the first cell of an amoeba adds to the barrier before it. */
static inline int cc_amoeba_barrier(const cc_survey *survey) {
    return survey->rules.amoeba_passes ? 1 : CC_AMOEBA_BARRIER;
}

/* One that has no room to grow too big. */
static inline bool cc_has_confined_amoeba(const cc_survey *survey) {
    return survey->amoeba_room > 0 && survey->amoeba_room < survey->rules.amoeba_limit;
}

static inline bool cc_has_flies(const cc_survey *survey) {
    return survey->census[CC_KIND_FIREFLY] + survey->census[CC_KIND_BUTTERFLY] > 0;
}
