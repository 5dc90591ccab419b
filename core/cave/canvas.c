#include "core/cave/canvas.h"

#include <stdlib.h>

static int modulo(int value, int size) {
    int remainder = value % size;
    return remainder < 0 ? remainder + size : remainder;
}

/* With line shift, going off one side carries on in the next row. */
static int shifted_row(const cc_cave *cave, int x, int y) {
    return cave->settings.line_shift ? y + (x - modulo(x, cave->width)) / cave->width : y;
}

static bool inside(const cc_cave *cave, int x, int y) {
    return x >= 0 && x < cave->width && y >= 0 && y < cave->height;
}

static uint8_t get(const cc_canvas *canvas, int x, int y) {
    const cc_cave *cave = canvas->cave;
    int row = modulo(shifted_row(cave, x, y), cave->height);
    return canvas->cells[row * cave->width + modulo(x, cave->width)];
}

void cc_canvas_put(const cc_canvas *canvas, int x, int y, uint8_t element) {
    const cc_cave *cave = canvas->cave;
    if (!inside(cave, x, y) && cave->settings.object_wraparound) {
        y = cave->settings.line_shift ? shifted_row(cave, x, y) : modulo(y, cave->height);
        x = modulo(x, cave->width);
    }
    if (inside(cave, x, y) && element != CC_NO_ELEMENT) {
        canvas->cells[y * cave->width + x] = element;
    }
}

static cc_rect between(int x1, int y1, int x2, int y2) {
    return (cc_rect){x1 < x2 ? x1 : x2, y1 < y2 ? y1 : y2, x1 < x2 ? x2 : x1, y1 < y2 ? y2 : y1};
}

cc_rect cc_object_area(const cc_object *object) {
    const int16_t *numbers = object->numbers;
    return between(numbers[0], numbers[1], numbers[2], numbers[3]);
}

uint32_t cc_canvas_seed(const cc_canvas *canvas, const cc_object *object) {
    int32_t seed = object->seeds[canvas->level_index];
    return seed == -1 ? cc_twister_next(canvas->main) : (uint32_t)seed;
}

static bool draw_point(const cc_canvas *canvas, const cc_object *object) {
    cc_canvas_put(canvas, object->numbers[0], object->numbers[1], object->first);
    return true;
}

static bool draw_line(const cc_canvas *canvas, const cc_object *object) {
    const int16_t *from = object->numbers, *to = object->numbers + 2;
    int along = abs(to[1] - from[1]) > abs(to[0] - from[0]), across = !along;
    if (from[along] > to[along]) {
        from = to;
        to = object->numbers;
    }
    int steps = to[along] - from[along], drift = to[across] - from[across];
    for (int step = 0; step <= steps; step++) {
        int aside = steps ? (2 * step * abs(drift) + steps) / (2 * steps) : 0;
        int at[2];
        at[along] = from[along] + step;
        at[across] = from[across] + (drift < 0 ? -aside : aside);
        cc_canvas_put(canvas, at[0], at[1], object->first);
    }
    return true;
}

/* A Rectangle is a FillRect whose inside is NONE. */
static bool draw_box(const cc_canvas *canvas, const cc_object *object) {
    cc_rect area = cc_object_area(object);
    for (int y = area.y1; y <= area.y2; y++) {
        for (int x = area.x1; x <= area.x2; x++) {
            bool outline = x == area.x1 || x == area.x2 || y == area.y1 || y == area.y2;
            cc_canvas_put(canvas, x, y, outline ? object->first : object->second);
        }
    }
    return true;
}

typedef struct {
    cc_rect area;
    int step_x, step_y;
} lattice;

static lattice lattice_of(const cc_object *object) {
    int x = object->numbers[0], y = object->numbers[1];
    int columns = object->numbers[2], rows = object->numbers[3];
    int dx = object->numbers[4], dy = object->numbers[5];
    cc_rect area = between(x, y, x + (columns - 1) * dx, y + (rows - 1) * dy);
    return (lattice){area, dx < 1 ? 1 : dx, dy < 1 ? 1 : dy};
}

static bool draw_raster(const cc_canvas *canvas, const cc_object *object) {
    lattice points = lattice_of(object);
    for (int y = points.area.y1; y <= points.area.y2; y += points.step_y) {
        for (int x = points.area.x1; x <= points.area.x2; x += points.step_x) {
            cc_canvas_put(canvas, x, y, object->first);
        }
    }
    return true;
}

static bool draw_add(const cc_canvas *canvas, const cc_object *object) {
    int width = canvas->cave->width, count = width * canvas->cave->height;
    for (int step = 0; step < count; step++) {
        int at = object->kind == CC_OBJECT_ADD ? step : count - 1 - step;
        if (canvas->cells[at] != object->first)
            continue;
        cc_canvas_put(canvas, at % width + object->numbers[0], at / width + object->numbers[1],
                      object->second);
    }
    return true;
}

typedef struct {
    const cc_canvas *canvas;
    const cc_object *object;
    bool *seen;
    int *pending;
    int pending_count;
} region;

static void reach(region *fill, int x, int y) {
    int at = y * fill->canvas->cave->width + x;
    if (!inside(fill->canvas->cave, x, y) || fill->seen[at])
        return;
    bool matches = fill->canvas->cells[at] == fill->object->second;
    if (matches != (fill->object->kind == CC_OBJECT_FLOOD_FILL))
        return;
    fill->seen[at] = true;
    fill->pending[fill->pending_count++] = at;
}

static bool draw_region(const cc_canvas *canvas, const cc_object *object) {
    int width = canvas->cave->width;
    size_t count = (size_t)width * canvas->cave->height;
    region fill = {canvas, object, calloc(count, sizeof(bool)), malloc(count * sizeof(int)), 0};
    bool allocated = fill.seen && fill.pending;
    if (allocated)
        reach(&fill, object->numbers[0], object->numbers[1]);
    while (fill.pending_count > 0) {
        int at = fill.pending[--fill.pending_count], x = at % width, y = at / width;
        cc_canvas_put(canvas, x, y, object->first);
        reach(&fill, x - 1, y);
        reach(&fill, x + 1, y);
        reach(&fill, x, y - 1);
        reach(&fill, x, y + 1);
    }
    free(fill.seen);
    free(fill.pending);
    return allocated;
}

static bool draw_copy(const cc_canvas *canvas, const cc_object *object) {
    cc_rect area = cc_object_area(object);
    int width = area.x2 - area.x1 + 1, count = width * (area.y2 - area.y1 + 1);
    uint8_t *snapshot = malloc(count);
    if (!snapshot)
        return false;
    for (int at = 0; at < count; at++) {
        int x = at % width, y = at / width;
        snapshot[at] = get(canvas, object->mirror ? area.x2 - x : area.x1 + x,
                           object->flip ? area.y2 - y : area.y1 + y);
    }
    for (int at = 0; at < count; at++) {
        cc_canvas_put(canvas, object->numbers[4] + at % width, object->numbers[5] + at / width,
                      snapshot[at]);
    }
    free(snapshot);
    return true;
}

static bool draw_random_fill(const cc_canvas *canvas, const cc_object *object) {
    uint32_t seed = cc_canvas_seed(canvas, object);
    cc_generators own = {.c64 = cc_c64_seeded(seed)};
    cc_twister_seed(&own.main, seed);
    cc_rect area = cc_object_area(object);
    /* Release 1.0 took a seed's low bits, and its replays of classic caves must still play. */
    bool signed_seed = !canvas->cave->classic;
    for (int y = area.y1; y <= area.y2; y++) {
        for (int x = area.x1; x <= area.x2; x++) {
            unsigned byte;
            if (object->kind == CC_OBJECT_RANDOM_FILL)
                byte = cc_twister_below(&own.main, 256);
            else if (signed_seed && x == area.x1 && y == area.y1)
                byte = cc_c64_first_from_signed((int32_t)seed, &own.c64);
            else
                byte = cc_c64_next(&own.c64);
            if (object->second != CC_NO_ELEMENT && get(canvas, x, y) != object->second)
                continue;
            cc_canvas_put(canvas, x, y, cc_random_fill_pick(&object->fill, byte, object->first));
        }
    }
    return true;
}

typedef enum { COVERS_POINT, COVERS_LINE, COVERS_AREA, COVERS_LATTICE, COVERS_CAVE } coverage;

/* `weight` is the work for one cell, and `setup` the work before the first, in plain writes. */
static const struct {
    bool (*draw)(const cc_canvas *canvas, const cc_object *object);
    coverage covers;
    int weight, setup;
} KINDS[CC_OBJECT_KIND_COUNT] = {
    [CC_OBJECT_POINT] = {draw_point, COVERS_POINT, 1, 0},
    [CC_OBJECT_LINE] = {draw_line, COVERS_LINE, 1, 0},
    [CC_OBJECT_RECTANGLE] = {draw_box, COVERS_AREA, 1, 0},
    [CC_OBJECT_FILL_RECT] = {draw_box, COVERS_AREA, 1, 0},
    [CC_OBJECT_RASTER] = {draw_raster, COVERS_LATTICE, 1, 0},
    [CC_OBJECT_ADD] = {draw_add, COVERS_CAVE, 1, 0},
    [CC_OBJECT_ADD_BACKWARD] = {draw_add, COVERS_CAVE, 1, 0},
    [CC_OBJECT_FLOOD_FILL] = {draw_region, COVERS_CAVE, 3, 0},
    [CC_OBJECT_BOUNDARY_FILL] = {draw_region, COVERS_CAVE, 3, 0},
    [CC_OBJECT_COPY_PASTE] = {draw_copy, COVERS_AREA, 3, 0},
    [CC_OBJECT_RANDOM_FILL] = {draw_random_fill, COVERS_AREA, 3, CC_TWISTER_WORDS},
    [CC_OBJECT_RANDOM_FILL_C64] = {draw_random_fill, COVERS_AREA, 3, CC_TWISTER_WORDS},
    [CC_OBJECT_MAZE] = {cc_canvas_maze, COVERS_AREA, 10, CC_TWISTER_WORDS},
};

bool cc_canvas_draw(const cc_canvas *canvas, const cc_object *object) {
    return KINDS[object->kind].draw(canvas, object);
}

static int64_t cells_covered(const cc_cave *cave, const cc_object *object) {
    coverage covers = KINDS[object->kind].covers;
    if (covers == COVERS_POINT)
        return 1;
    if (covers == COVERS_CAVE)
        return (int64_t)cave->width * cave->height;
    lattice points =
        covers == COVERS_LATTICE ? lattice_of(object) : (lattice){cc_object_area(object), 1, 1};
    int64_t columns = (points.area.x2 - points.area.x1) / points.step_x + 1;
    int64_t rows = (points.area.y2 - points.area.y1) / points.step_y + 1;
    return covers == COVERS_LINE ? columns + rows : columns * rows;
}

int64_t cc_object_cost(const cc_cave *cave, const cc_object *object) {
    return KINDS[object->kind].setup + KINDS[object->kind].weight * cells_covered(cave, object);
}
