#include "core/solver/polish.h"

#include <stdlib.h>
#include <string.h>

#include "core/solver/survey.h"

enum { LONGEST_DETOUR = 120, MAX_WORK = 1500000 };

/* How things stood before a tick. */
typedef struct {
    int32_t cell, diamonds;
} footprint;

struct cc_polish {
    cc_input *inputs;
    int *length;
    footprint *trail;
    cc_sim *sim, *trial;
    int tick;  /* of `sim`; the inputs before it are final */
    int limit; /* the next detour to try from there ends before this tick */
    int64_t work;
};

static footprint footprint_of(const cc_sim *sim) {
    const cc_scene *scene = cc_sim_scene(sim);
    bool has_enough = scene->counters[CC_COUNTER_EXIT_OPEN];
    return (footprint){cc_player_cell(scene),
                       has_enough ? -1 : scene->counters[CC_COUNTER_DIAMONDS]};
}

static void retrace(cc_polish *polish) {
    cc_sim_copy(polish->trial, polish->sim);
    for (int tick = polish->tick; tick < *polish->length; tick++) {
        polish->trail[tick] = footprint_of(polish->trial);
        cc_sim_step(polish->trial, &polish->inputs[tick]);
        polish->work++;
    }
}

cc_polish *cc_polish_create(const cc_sim *start, cc_input *inputs, int *length) {
    cc_polish *polish = malloc(sizeof *polish);
    if (!polish)
        return NULL;
    *polish = (cc_polish){
        .inputs = inputs,
        .length = length,
        .trail = calloc(*length, sizeof *polish->trail),
        .sim = cc_sim_clone(start),
        .trial = cc_sim_clone(start),
        .limit = LONGEST_DETOUR,
    };
    if (!polish->trail || !polish->sim || !polish->trial) {
        cc_polish_destroy(polish);
        return NULL;
    }
    retrace(polish);
    return polish;
}

void cc_polish_destroy(cc_polish *polish) {
    if (!polish)
        return;
    free(polish->trail);
    cc_sim_destroy(polish->sim);
    cc_sim_destroy(polish->trial);
    free(polish);
}

/* Whether it wins to stand still for `pause` ticks and then go on with the input of `resume`. */
static bool still_wins(cc_polish *polish, int pause, int resume) {
    cc_sim_copy(polish->trial, polish->sim);
    for (int i = 0; i < pause; i++)
        cc_sim_step(polish->trial, &(cc_input){0});
    polish->work += pause;
    for (int tick = resume; tick < *polish->length; tick++) {
        if (footprint_of(polish->trial).cell != polish->trail[tick].cell)
            return false;
        cc_sim_step(polish->trial, &polish->inputs[tick]);
        polish->work++;
    }
    return cc_sim_state(polish->trial) == CC_CAVE_EXITED;
}

/* Replaces the inputs from now until `resume` with a pause, if that wins. */
static bool try_edit(cc_polish *polish, int pause, int resume) {
    if (!still_wins(polish, pause, resume))
        return false;
    cc_input *now = polish->inputs + polish->tick;
    int rest = *polish->length - resume;
    memmove(now + pause, polish->inputs + resume, rest * sizeof *now);
    memset(now, 0, pause * sizeof *now);
    *polish->length = polish->tick + pause + rest;
    retrace(polish);
    return true;
}

/* The latest tick before the limit at which things stand as they do now; or now. */
static int end_of_detour(const cc_polish *polish) {
    footprint now = polish->trail[polish->tick];
    int tick = (polish->limit < *polish->length ? polish->limit : *polish->length) - 1;
    while (polish->trail[tick].cell != now.cell || polish->trail[tick].diamonds != now.diamonds)
        tick--;
    return tick;
}

bool cc_polish_advance(cc_polish *polish, int64_t *work) {
    int64_t work_before = polish->work;
    int end = end_of_detour(polish);
    int span = end - polish->tick;
    bool moving = polish->inputs[polish->tick].direction != CC_STILL;
    if (span == 0) {
        cc_sim_step(polish->sim, &polish->inputs[polish->tick++]);
        polish->work++;
        polish->limit = polish->tick + LONGEST_DETOUR;
    } else if (!try_edit(polish, 0, end) && !(moving && try_edit(polish, span, end))) {
        polish->limit = end - span / 4;
    }
    *work += polish->work - work_before;
    return polish->tick < *polish->length && polish->work < MAX_WORK;
}
