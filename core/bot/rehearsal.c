#include "core/bot/rehearsal.h"

#include <assert.h>
#include <stddef.h>

#include "core/bot/foresight.h"

enum {
    STEPS_PER_QUESTION = 30,
    MAX_CELLS = 100 * 100,
    MAX_CELLS_COPIED = 100000, /* about a hundred steps of a usual cave */
};

static int cells_of(const cc_board *board) {
    const cc_scene *scene = board->scene(board);
    return scene->width * scene->height;
}

bool cc_can_rehearse(const cc_rehearsal *rehearsal) {
    return rehearsal->board && cells_of(rehearsal->board) <= MAX_CELLS &&
           rehearsal->cells_copied < MAX_CELLS_COPIED;
}

/* The board one tick further on, or NULL if out of memory. */
static const cc_scene *step(cc_rehearsal *self, int depth, cc_input input) {
    const cc_board *before = depth == 0 ? self->board : self->copies[depth - 1];
    cc_board **after = &self->copies[depth];
    if (*after)
        before->copy(*after, before);
    else if (!(*after = before->clone(before)))
        return NULL;
    cc_input inputs[CC_MAX_PLAYERS] = {0};
    inputs[self->player] = input;
    (*after)->step(*after, inputs);
    self->steps_left--;
    self->cells_copied += cells_of(before);
    return (*after)->scene(*after);
}

static bool is_free(const cc_scene *scene, const cc_actor *miner) {
    cc_glimpse glimpse;
    cc_glimpse_take(&glimpse, scene, miner->x, miner->y);
    return cc_is_free(&glimpse);
}

/* How many ticks from now the player lasts, having come through `depth` of them. */
static int survival(cc_rehearsal *self, int depth, cc_input input, int horizon, bool stay_free) {
    const cc_scene *scene = step(self, depth, input);
    if (!scene)
        return horizon;
    const cc_actor *miner = &scene->actors[self->player];
    if (miner->pose == CC_POSE_EXITED)
        return horizon;
    if (miner->pose == CC_POSE_DEAD ||
        scene->cells[miner->y * scene->width + miner->x] != CC_PLAYER)
        return depth;
    if (depth + 1 == horizon)
        return !stay_free || is_free(scene, miner) ? horizon : depth;
    int best = survival(self, depth + 1, (cc_input){0}, horizon, stay_free);
    for (cc_way way = 0;
         way < CC_WAYS && best < horizon && self->steps_left > 0 && cc_can_rehearse(self); way++) {
        cc_direction direction = cc_way_direction(way);
        if (!cc_is_walkable(cc_seen_at(scene, miner->x + cc_direction_dx(direction),
                                       miner->y + cc_direction_dy(direction))))
            continue;
        int ticks =
            survival(self, depth + 1, (cc_input){.direction = direction}, horizon, stay_free);
        best = ticks > best ? ticks : best;
    }
    return best;
}

int cc_rehearse(cc_rehearsal *rehearsal, cc_input input, int horizon, bool stay_free) {
    assert(horizon >= 1 && horizon <= CC_MAX_REHEARSED_TICKS);
    rehearsal->steps_left = STEPS_PER_QUESTION;
    return survival(rehearsal, 0, input, horizon, stay_free);
}

void cc_rehearsal_free(cc_rehearsal *rehearsal) {
    for (int depth = 0; depth < CC_MAX_REHEARSED_TICKS && rehearsal->copies[depth]; depth++)
        rehearsal->copies[depth]->destroy(rehearsal->copies[depth]);
}
