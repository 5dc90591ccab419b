#include "core/bot/foresight.h"

enum { ROOMY_CELLS = 40, STEPS_PER_QUESTION = 30 };

typedef struct {
    bool stay_free;
    int steps_left;
} search;

static bool is_over_space(const cc_glimpse *glimpse, int cell) {
    return !cc_glimpse_on_rim(cell) && glimpse->cells[cc_glimpse_next(cell, CC_SOUTH)] == CC_SPACE;
}

/* Whatever is on the move is expected to get out of the way. */
static bool is_passable(const cc_glimpse *glimpse, int cell, cc_way way) {
    uint8_t element = glimpse->cells[cell];
    if (element == CC_BOULDER)
        return cc_glimpse_can_push(glimpse, cell, way) || is_over_space(glimpse, cell);
    return CC_KIND_OF[element] <= CC_KIND_PLAYER || CC_KIND_OF[element] == CC_KIND_EXIT;
}

bool cc_is_free(const cc_glimpse *glimpse) {
    bool seen[CC_GLIMPSE_CELLS] = {0};
    uint8_t stack[CC_GLIMPSE_CELLS] = {glimpse->player};
    seen[glimpse->player] = true;
    for (int count = 1, room = 0; count > 0; room++) {
        int from = stack[--count];
        if (room == ROOMY_CELLS || cc_glimpse_on_rim(from) ||
            CC_KIND_OF[glimpse->cells[from]] == CC_KIND_EXIT)
            return true;
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = cc_glimpse_next(from, way);
            if (seen[cell] || !is_passable(glimpse, cell, way))
                continue;
            /* A pushed boulder blocks the cell beyond, unless it drops away or moves on again. */
            if (cc_glimpse_can_push(glimpse, cell, way)) {
                int beyond = cc_glimpse_next(cell, way);
                if (!cc_glimpse_on_rim(beyond) && !is_over_space(glimpse, beyond) &&
                    glimpse->cells[cc_glimpse_next(beyond, way)] != CC_SPACE)
                    seen[beyond] = true;
            }
            seen[cell] = true;
            stack[count++] = cell;
        }
    }
    return false;
}

static int survival(search *ahead, const cc_glimpse *before, cc_input input, bool push_works,
                    int horizon) {
    cc_glimpse after = *before;
    cc_glimpse_step(&after, input, push_works);
    ahead->steps_left--;
    if (after.exited)
        return horizon;
    if (after.dead || (ahead->stay_free && !cc_is_free(&after)))
        return 0;
    if (horizon == 1 || cc_glimpse_on_rim(after.player))
        return horizon;
    int best = survival(ahead, &after, (cc_input){0}, false, horizon - 1);
    for (cc_way way = 0; way < CC_WAYS && best < horizon - 1 && ahead->steps_left > 0; way++) {
        if (!cc_is_walkable(after.cells[cc_glimpse_next(after.player, way)]))
            continue;
        int ticks = survival(ahead, &after, (cc_input){.direction = cc_way_direction(way)}, false,
                             horizon - 1);
        best = ticks > best ? ticks : best;
    }
    return 1 + best;
}

int cc_foresee(const cc_glimpse *now, cc_input input, int horizon, bool stay_free) {
    int ticks = survival(&(search){stay_free, STEPS_PER_QUESTION}, now, input, false, horizon);
    cc_way way = input.direction == CC_LEFT ? CC_WEST : CC_EAST;
    if (input.direction != cc_way_direction(way) ||
        !cc_glimpse_can_push(now, cc_glimpse_next(now->player, way), way))
        return ticks;
    int pushed = survival(&(search){stay_free, STEPS_PER_QUESTION}, now, input, true, horizon);
    return pushed < ticks ? pushed : ticks;
}
