#include "core/solver/load.h"

#include "core/solver/haulage.h"
#include "core/solver/mill.h"

enum { MOST_SETBACKS = 40 };

cc_haulage *cc_load_map(cc_runner *run) {
    cc_haulage_clear(&run->router->haulage, run->survey->size);
    return &run->router->haulage;
}

static bool will_do(const cc_runner *run, cc_load load, int cell) {
    const cc_survey *survey = run->survey;
    if (survey->cells[cell] == CC_BOULDER)
        return load != CC_LOAD_STRAY || !cc_is_over_mill(survey, cell);
    return survey->cells[cell] == CC_DIAMOND && load == CC_LOAD_WEAPON &&
           cc_haulage_falls(&run->router->haulage, survey->width, cell);
}

/* -1 if there is none. */
static int easiest(cc_runner *run, cc_load load) {
    enum { STEPS_PER_WORK = 4, FARTHEST = 40 };
    const cc_haulage *map = &run->router->haulage;
    int chosen = -1, least = CC_NO_HAULAGE, chance = 2 << cc_roll(run, 4);
    for (int cell = 0; cell < map->lowest; cell++) {
        if (map->work[cell] >= least || !will_do(run, load, cell))
            continue;
        int work = map->work[cell] + cc_roll(run, chance) + run->setbacks[cell].from +
                   cc_least(run->survey->access[cell].steps, FARTHEST) / STEPS_PER_WORK;
        if (work < least) {
            least = work;
            chosen = cell;
        }
    }
    return chosen;
}

/* Counts a setback against the plan. True if it has had so many that it is mostly passed over. */
static bool count_setback(cc_runner *run, const cc_delivery *plan) {
    run->load_from = plan->path[0];
    run->load_to = plan->path[plan->length - 1];
    uint8_t *from = &run->setbacks[run->load_from].from, *to = &run->setbacks[run->load_to].to;
    *from += *from < MOST_SETBACKS;
    *to += *to < MOST_SETBACKS;
    return cc_least(*from, *to) > MOST_SETBACKS / 2;
}

bool cc_load_choose(cc_runner *run, cc_load load, cc_delivery *plan) {
    enum { LIVES = 6, WORK_OF_MAP = 6 /* roughly, in ticks */ };
    cc_haulage *map = &run->router->haulage;
    for (int cell = 0; cell <= map->lowest; cell++)
        if (map->wanted[cell] < CC_NO_HAULAGE)
            map->wanted[cell] =
                cc_least(map->wanted[cell] + run->setbacks[cell].to / 2, CC_NO_HAULAGE);
    cc_haulage_spread(map, run->survey, true);
    run->foreseen += WORK_OF_MAP;
    int chosen = easiest(run, load);
    if (chosen < 0)
        return false;
    plan->length =
        cc_haulage_path(map, run->survey->width, chosen, plan->path, CC_LONGEST_DELIVERY);
    if (plan->length == 0 || (count_setback(run, plan) && !cc_dice_one_in(run->dice, 3)) ||
        !cc_delivery_plan(plan, run))
        return false;
    cc_keep_lives(run, LIVES);
    return true;
}

void cc_load_delivered(cc_runner *run) {
    run->setbacks[run->load_from].from /= 4;
    run->setbacks[run->load_to].to /= 4;
}

void cc_setbacks_fade(cc_setbacks *cells, int count) {
    for (int cell = 0; cell < count; cell++)
        cells[cell] = (cc_setbacks){cells[cell].from * 7 / 8, cells[cell].to * 7 / 8};
}
