#include "core/bot/glimpse.h"

enum { SIDE = CC_GLIMPSE_SIDE, MOVED = 1 << 7 /* added to what has had its turn */ };
_Static_assert((int)CC_CELL_VALUES <= MOVED, "the bit is free in a scene's cell");

void cc_glimpse_take(cc_glimpse *glimpse, const cc_scene *scene, int x, int y) {
    *glimpse = (cc_glimpse){.player = CC_GLIMPSE_CELLS / 2};
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            glimpse->cells[row * SIDE + column] =
                cc_seen_at(scene, x + column - SIDE / 2, y + row - SIDE / 2);
}

static void move(cc_glimpse *glimpse, int from, int to, int element) {
    glimpse->cells[from] = CC_SPACE;
    glimpse->cells[to] = element | MOVED;
}

static void explode(cc_glimpse *glimpse, int centre) {
    if (cc_glimpse_on_rim(centre))
        return;
    bool butterfly = CC_KIND_OF[glimpse->cells[centre]] == CC_KIND_BUTTERFLY;
    for (int row = centre - SIDE; row <= centre + SIDE; row += SIDE) {
        for (int cell = row - 1; cell <= row + 1; cell++) {
            glimpse->dead |= cell == glimpse->player;
            if (glimpse->cells[cell] != CC_STEEL)
                glimpse->cells[cell] = (butterfly ? CC_DIAMOND_BIRTH_2 : CC_EXPLOSION_2) | MOVED;
        }
    }
}

static bool is_clear_beside(const cc_glimpse *glimpse, int side) {
    return glimpse->cells[side] == CC_SPACE && glimpse->cells[side + SIDE] == CC_SPACE;
}

static void fall(cc_glimpse *glimpse, int cell) {
    uint8_t element = glimpse->cells[cell], below = glimpse->cells[cell + SIDE];
    bool boulder = CC_KIND_OF[element] == CC_KIND_BOULDER;
    int falling = boulder ? CC_BOULDER_FALLING : CC_DIAMOND_FALLING;
    bool round = below == CC_WALL || below == CC_BOULDER || below == CC_DIAMOND;
    bool milled = below == CC_MAGIC_WALL && element == falling;
    if (below == CC_SPACE)
        move(glimpse, cell, cell + SIDE, falling);
    else if (element == falling && (below == CC_PLAYER || cc_is_fly(below)))
        explode(glimpse, cell + SIDE);
    else if (round && is_clear_beside(glimpse, cell - 1))
        move(glimpse, cell, cell - 1, falling);
    else if (round && is_clear_beside(glimpse, cell + 1))
        move(glimpse, cell, cell + 1, falling);
    else if (milled && !cc_glimpse_on_rim(cell + SIDE) &&
             glimpse->cells[cell + 2 * SIDE] == CC_SPACE)
        move(glimpse, cell, cell + 2 * SIDE, falling);
    else
        glimpse->cells[cell] = boulder ? CC_BOULDER : CC_DIAMOND;
}

static void fly(cc_glimpse *glimpse, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        uint8_t neighbour = glimpse->cells[cc_glimpse_next(cell, way)];
        if ((neighbour & ~MOVED) == CC_PLAYER || neighbour == CC_AMOEBA) {
            explode(glimpse, cell);
            return;
        }
    }
    bool butterfly = glimpse->cells[cell] >= CC_BUTTERFLY_LEFT;
    int facing_west = butterfly ? CC_BUTTERFLY_LEFT : CC_FIREFLY_LEFT;
    cc_way ahead = cc_way_turned(CC_WEST, glimpse->cells[cell] - facing_west);
    cc_way liked = cc_way_turned(ahead, butterfly ? 1 : 3);
    cc_way way = glimpse->cells[cc_glimpse_next(cell, liked)] == CC_SPACE ? liked : ahead;
    if (glimpse->cells[cc_glimpse_next(cell, way)] == CC_SPACE)
        move(glimpse, cell, cc_glimpse_next(cell, way), facing_west + cc_way_turned(way, 1));
    else
        glimpse->cells[cell] = facing_west + cc_way_turned(liked, 3);
}

static void expand(cc_glimpse *glimpse, int cell) {
    uint8_t wall = glimpse->cells[cell];
    for (cc_way way = 0; way < CC_WAYS; way++) {
        uint8_t *next = &glimpse->cells[cc_glimpse_next(cell, way)];
        if (*next == CC_SPACE &&
            wall != (cc_way_is_level(way) ? CC_EXPANDING_WALL_V : CC_EXPANDING_WALL_H))
            *next = wall | MOVED;
    }
}

static void ripen(cc_glimpse *glimpse, int cell) {
    uint8_t stage = glimpse->cells[cell];
    glimpse->cells[cell] = stage == CC_EXPLOSION_5       ? CC_SPACE
                           : stage == CC_DIAMOND_BIRTH_5 ? CC_DIAMOND
                                                         : stage + 1;
}

static void act(cc_glimpse *glimpse, cc_input input, bool push_works) {
    if (input.direction == CC_STILL)
        return;
    cc_way way = (input.direction - CC_UP) / 2;
    int target = cc_glimpse_next(glimpse->player, way);
    if (push_works && cc_glimpse_can_push(glimpse, target, way))
        move(glimpse, target, cc_glimpse_next(target, way), CC_BOULDER);
    if (glimpse->cells[target] & MOVED || !cc_is_walkable(glimpse->cells[target]))
        return;
    glimpse->exited = glimpse->cells[target] == CC_EXIT_OPEN;
    if (input.buttons & CC_BUTTON_GRAB) {
        glimpse->cells[target] = CC_SPACE;
        return;
    }
    move(glimpse, glimpse->player, target, CC_PLAYER);
    glimpse->player = target;
}

static void take_turn(cc_glimpse *glimpse, int cell) {
    uint8_t element = glimpse->cells[cell];
    if (element >= CC_BOULDER && element <= CC_DIAMOND_FALLING)
        fall(glimpse, cell);
    else if (cc_is_fly(element))
        fly(glimpse, cell);
    else if (element >= CC_EXPANDING_WALL_H && element <= CC_EXPANDING_WALL)
        expand(glimpse, cell);
    else if (element >= CC_EXPLOSION_1 && element <= CC_DIAMOND_BIRTH_5)
        ripen(glimpse, cell);
}

void cc_glimpse_step(cc_glimpse *glimpse, cc_input input, bool push_works) {
    int player = glimpse->player;
    for (int row = SIDE; row < CC_GLIMPSE_CELLS - SIDE && !glimpse->dead; row += SIDE) {
        for (int cell = row + 1; cell < row + SIDE - 1; cell++) {
            if (glimpse->cells[cell] < CC_EXPANDING_WALL_H)
                continue;
            if (cell == player && !glimpse->dead)
                act(glimpse, input, push_works);
            else
                take_turn(glimpse, cell);
        }
    }
    for (int cell = 0; cell < CC_GLIMPSE_CELLS; cell++)
        glimpse->cells[cell] &= ~MOVED;
}
