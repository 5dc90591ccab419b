/* What a practised player expects to happen nearby. It is a guess from the picture alone: the usual
 * rules, magic walls that work, slime that holds, and other players standing still. */
#pragma once

#include "core/board/scene.h"
#include "core/bot/kind.h"

enum { CC_GLIMPSE_SIDE = 15, CC_GLIMPSE_CELLS = CC_GLIMPSE_SIDE * CC_GLIMPSE_SIDE };

/* The cells around the player. Those on the rim are seen, but not expected to move. */
typedef struct {
    uint8_t cells[CC_GLIMPSE_CELLS];
    int player;
    bool dead, exited;
} cc_glimpse;

void cc_glimpse_take(cc_glimpse *glimpse, const cc_scene *scene, int x, int y);
/* One tick. `push_works` decides the luck of a push. */
void cc_glimpse_step(cc_glimpse *glimpse, cc_input input, bool push_works);

static inline int cc_glimpse_next(int cell, cc_way way) {
    static const int8_t OFFSETS[CC_WAYS] = {-CC_GLIMPSE_SIDE, 1, CC_GLIMPSE_SIDE, -1};
    return cell + OFFSETS[way];
}

static inline bool cc_glimpse_on_rim(int cell) {
    return cell < CC_GLIMPSE_SIDE || cell >= CC_GLIMPSE_CELLS - CC_GLIMPSE_SIDE ||
           (cell + 1) % CC_GLIMPSE_SIDE < 2;
}

/* Whether a boulder in `cell` can be pushed that way. */
static inline bool cc_glimpse_can_push(const cc_glimpse *glimpse, int cell, cc_way way) {
    return glimpse->cells[cell] == CC_BOULDER && cc_way_is_level(way) && !cc_glimpse_on_rim(cell) &&
           glimpse->cells[cc_glimpse_next(cell, way)] == CC_SPACE;
}
