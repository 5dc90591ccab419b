/* A map of one position: what lies between the player and every cell, and a census. */
#pragma once

#include "core/bot/kind.h"
#include "core/rules/sim.h"

enum { CC_MAX_BARRIER = 15, CC_UNREACHABLE = CC_MAX_BARRIER + 1 };
enum { CC_AMOEBA_LIMIT = 200 /* the usual size at which it turns to stone */ };

typedef struct {
    uint8_t barrier; /* how much must be shifted or blown up to get here; 0 is a plain walk */
    uint8_t way;     /* the cc_way of the last step */
    uint16_t steps;
} cc_access;

typedef struct {
    int width, size;
    uint16_t (*neighbours)[CC_WAYS]; /* of each cell, wrapping as the cave does */

    const uint8_t *elements; /* the true ones */
    const uint8_t *cells;    /* in classic terms */
    int player;              /* the cell he is in */
    cc_access *access;
    uint16_t *order; /* cells by barrier, and by steps among those with none */
    int reached;     /* how many are in `order` */
    int walkable;    /* how many of them have no barrier */
    int census[CC_KIND_COUNT];
    int amoeba_room; /* the cells it holds or could grow into, counted up to the limit */

    int32_t *waiting; /* links between cells behind a barrier that are not in `order` yet */
    bool *flooded;
    uint8_t *meanings; /* what `cells` points to in a later cave */
} cc_survey;

/* False if out of memory. Free the survey either way. */
bool cc_survey_init(cc_survey *survey, int width, int height, bool line_shift);
void cc_survey_free(cc_survey *survey);
/* Borrows the simulation's cells. Among routes of equal length, those that start `first` win. */
void cc_survey_take(cc_survey *survey, const cc_sim *sim, cc_way first);

static inline int cc_survey_next(const cc_survey *survey, int cell, cc_way way) {
    return survey->neighbours[cell][way];
}

static inline cc_kind cc_survey_kind(const cc_survey *survey, int cell) {
    return CC_KIND_OF[survey->cells[cell]];
}

static inline int cc_player_cell(const cc_scene *scene) {
    return scene->actors[0].y * scene->width + scene->actors[0].x;
}
