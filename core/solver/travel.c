#include "core/solver/travel.h"

#include "core/solver/schemes.h"

enum { WORK_OF_ROUTE = 3 }; /* roughly, in ticks */

bool cc_recover(cc_runner *run) {
    while (run->fatal && run->lives > 0 && !cc_sim_over(run->sim)) {
        run->lives--;
        cc_take_back(run);
        if (cc_roll(run, 2)) {
            cc_pause(run, 1 + cc_roll(run, 6));
        } else {
            cc_way way = cc_roll(run, CC_WAYS);
            cc_flee(run, way, 1 + cc_roll(run, 4));
        }
    }
    return cc_carry_on(run);
}

cc_way cc_way_to(const cc_runner *run, int cell) {
    cc_way way = 0;
    while (way < CC_WAYS && cc_beside(run, cc_here(run), way) != cell)
        way++;
    return way;
}

bool cc_travel(cc_runner *run, int target, int short_by, cc_spared spared) {
    if (target == cc_here(run))
        return true;
    cc_way way = cc_way_to(run, target);
    if (way != CC_WAYS)
        return short_by > 0 || cc_step(run, way) || run->fatal;
    run->foreseen += WORK_OF_ROUTE;
    if (!cc_route_tidily(run->router, run->sim, cc_roll(run, CC_WAYS), cc_here(run), target,
                         run->digging, spared))
        return false;
    cc_follow(run, run->router, short_by > 0 ? cc_survey_previous(run->router, target) : target);
    return true;
}

void cc_gather(cc_runner *run, int target) {
    enum { LIVES = 4, MOST_FAILURES = 3, FEWEST = 16, CELLS_PER_WORK = 100 };
    cc_keep_lives(run, LIVES);
    for (int left = FEWEST << cc_roll(run, 3), failures = 0; left > 0 && target >= 0; left--) {
        int had = run->scene->counters[CC_COUNTER_DIAMONDS];
        cc_walk_to(run, target);
        failures += run->scene->counters[CC_COUNTER_DIAMONDS] == had;
        if (!cc_recover(run) || failures >= MOST_FAILURES + had / FEWEST)
            return;
        target = cc_look_for(run, cc_kind_wanted(run), INT32_MAX);
        run->foreseen += run->survey->reached / CELLS_PER_WORK;
    }
}
