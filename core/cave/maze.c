/* The Maze object. The order of its random draws is part of the file format. */
#include <stdlib.h>

#include "core/cave/canvas.h"

/* Opposite sides are two apart. */
enum { LEFT, UP, RIGHT, DOWN, SIDES };
static const int DX[SIDES] = {-1, 0, 1, 0}, DY[SIDES] = {0, -1, 0, 1};
enum { HORIZONTAL = 1 << LEFT | 1 << RIGHT, VERTICAL = 1 << UP | 1 << DOWN };

/* Rooms remember the way back, so carving needs no stack however deep it goes. */
typedef struct {
    uint8_t open : 1, tried : 4, back : 2;
} square;

typedef struct {
    int width, height;
    square *squares;
} maze_plan;

static maze_plan closed_plan(int width, int height) {
    return (maze_plan){width, height, calloc((size_t)width * height, sizeof(square))};
}

static bool on_plan(const maze_plan *plan, int x, int y) {
    return x >= 0 && x < plan->width && y >= 0 && y < plan->height;
}

static square *square_at(const maze_plan *plan, int x, int y) {
    return &plan->squares[y * plan->width + x];
}

static bool is_open(const maze_plan *plan, int x, int y) {
    return on_plan(plan, x, y) && square_at(plan, x, y)->open;
}

static int pick_side(cc_twister *random, int bias, unsigned tried) {
    bool horizontal = (int)cc_twister_below(random, 100) < bias;
    unsigned axis = horizontal ? HORIZONTAL : VERTICAL;
    if ((tried & axis) == axis)
        horizontal = !horizontal;
    return (horizontal ? LEFT : UP) + 2 * (int)cc_twister_below(random, 2);
}

static void carve(const maze_plan *plan, cc_twister *random, int bias) {
    int x = 0, y = 0;
    square_at(plan, x, y)->open = true;
    for (;;) {
        square *room = square_at(plan, x, y);
        if (room->tried == (HORIZONTAL | VERTICAL)) {
            if (x == 0 && y == 0)
                return;
            x += 2 * DX[room->back];
            y += 2 * DY[room->back];
            continue;
        }
        int side = pick_side(random, bias, room->tried);
        room->tried |= 1 << side;
        int next_x = x + 2 * DX[side], next_y = y + 2 * DY[side];
        if (!on_plan(plan, next_x, next_y) || is_open(plan, next_x, next_y))
            continue;
        square_at(plan, x + DX[side], y + DY[side])->open = true;
        x = next_x;
        y = next_y;
        *square_at(plan, x, y) = (square){.open = true, .back = (side + 2) % SIDES};
    }
}

static void open_dead_end(const maze_plan *plan, cc_twister *random, int x, int y) {
    square *candidates[SIDES];
    uint32_t closed = 0, count = 0;
    for (int side = 0; side < SIDES; side++) {
        int side_x = x + DX[side], side_y = y + DY[side];
        if (is_open(plan, side_x, side_y))
            continue;
        closed++;
        if (on_plan(plan, side_x, side_y))
            candidates[count++] = square_at(plan, side_x, side_y);
    }
    if (closed == 3 && count > 0)
        candidates[cc_twister_below(random, count)]->open = true;
}

static void braid(const maze_plan *plan, cc_twister *random) {
    for (int y = 0; y < plan->height; y += 2) {
        for (int x = 0; x < plan->width; x += 2)
            open_dead_end(plan, random, x, y);
    }
}

static void outline_square(const maze_plan *carving, const maze_plan *outline, int x, int y) {
    for (int side = 0; side < SIDES; side++) {
        int middle_x = 2 * x + 1 + DX[side], middle_y = 2 * y + 1 + DY[side];
        int next = (side + 1) % SIDES;
        square_at(outline, middle_x + DX[next], middle_y + DY[next])->open = true;
        if (!is_open(carving, x + DX[side], y + DY[side])) {
            square_at(outline, middle_x, middle_y)->open = true;
        }
    }
}

static void replace_with_outline(maze_plan *plan) {
    maze_plan outline = closed_plan(2 * plan->width - 1, 2 * plan->height - 1);
    for (int y = 0; outline.squares && y < plan->height; y++) {
        for (int x = 0; x < plan->width; x++) {
            if (is_open(plan, x, y))
                outline_square(plan, &outline, x, y);
        }
    }
    free(plan->squares);
    *plan = outline;
}

typedef struct {
    int wall, path;
} thickness;

static int plan_length(int cells, thickness thick, cc_maze_kind kind) {
    int passages = (cells + thick.wall) / (thick.path + thick.wall);
    return kind == CC_MAZE_UNICURSAL ? 2 * (passages / 2) : 2 * passages - 1;
}

static int square_of(int offset, thickness thick) {
    int period = thick.path + thick.wall;
    return 2 * (offset / period) + (offset % period >= thick.path);
}

bool cc_canvas_maze(const cc_canvas *canvas, const cc_object *object) {
    cc_twister random;
    cc_twister_seed(&random, cc_canvas_seed(canvas, object));
    cc_rect area = cc_object_area(object);
    int wall = object->numbers[4], path = object->numbers[5], bias = object->numbers[6];
    thickness thick = {wall < 1 ? 1 : wall, path < 1 ? 1 : path};
    int width = plan_length(area.x2 - area.x1 + 1, thick, object->maze_kind);
    int height = plan_length(area.y2 - area.y1 + 1, thick, object->maze_kind);

    maze_plan plan = {0};
    if (width > 0 && height > 0) {
        plan = closed_plan(width, height);
        if (!plan.squares)
            return false;
        carve(&plan, &random, bias);
        if (object->maze_kind == CC_MAZE_BRAID)
            braid(&plan, &random);
        if (object->maze_kind == CC_MAZE_UNICURSAL)
            replace_with_outline(&plan);
        if (!plan.squares)
            return false;
    }
    for (int y = area.y1; y <= area.y2; y++) {
        for (int x = area.x1; x <= area.x2; x++) {
            bool open =
                is_open(&plan, square_of(x - area.x1, thick), square_of(y - area.y1, thick));
            cc_canvas_put(canvas, x, y, open ? object->second : object->first);
        }
    }
    free(plan.squares);
    return true;
}
