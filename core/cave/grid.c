#include "core/cave/grid.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/canvas.h"
#include "core/cave/element_names.h"
#include "core/cave/limits.h"
#include "core/cave/looks.h"
#include "core/cave/possible.h"

enum { MAP_C64_SEED = 30 };

static void fill_at_random(const cc_canvas *canvas, cc_c64_random *c64) {
    const cc_cave_settings *settings = &canvas->cave->settings;
    int width = canvas->cave->width, height = canvas->cave->height;
    int32_t seed = settings->rand_seed[canvas->level_index];
    *c64 = cc_c64_seeded((uint32_t)seed);
    if (seed < 0) {
        c64->low = (uint8_t)cc_twister_below(canvas->main, 256);
        c64->high = (uint8_t)cc_twister_below(canvas->main, 256);
    }
    memset(canvas->cells, settings->initial_border, (size_t)width * height);
    for (int y = 1; y < height - 1; y++) {
        /* The side columns take a byte too, though the border covers them. */
        for (int x = 0; x < width; x++) {
            unsigned byte = seed < 0 ? cc_twister_below(canvas->main, 256) : cc_c64_next(c64);
            if (x == 0 || x == width - 1)
                continue;
            canvas->cells[y * width + x] =
                cc_random_fill_pick(&settings->random_fill, byte, settings->initial_fill);
        }
    }
}

/* Draws the grid, and gives everything that can appear in play from it. */
static cc_status draw(const cc_cave *cave, int level_index, uint32_t seed, uint8_t *cells,
                      cc_generators *generators, cc_element_set *possible, cc_error *err) {
    size_t count = (size_t)cave->width * cave->height;
    cc_canvas canvas = {cave, cells, level_index, &generators->main};
    cc_twister_seed(&generators->main, seed);
    if (cave->map) {
        memcpy(cells, cave->map, count);
        generators->c64 = cc_c64_seeded(MAP_C64_SEED);
    } else {
        fill_at_random(&canvas, &generators->c64);
    }
    for (int i = 0; i < cave->object_count; i++) {
        if (!(cave->objects[i].levels >> level_index & 1))
            continue;
        if (!cc_canvas_draw(&canvas, &cave->objects[i]))
            return cc_out_of_memory(err);
    }
    int32_t slime_seed = cave->settings.slime_seed[level_index];
    if (slime_seed != -1)
        generators->c64 = cc_c64_seeded((uint32_t)slime_seed);

    *possible = cc_possible_elements(cave, cells);
    return CC_OK;
}

cc_status cc_cave_start(const cc_cave *cave, int level, uint32_t seed, uint8_t *cells,
                        cc_generators *generators, cc_error *err) {
    if (!cave->playable)
        return cc_fail(err, CC_UNSUPPORTED, "%s", cave->reason);
    if (level < 1 || level > CC_LEVELS) {
        return cc_fail(err, CC_INVALID, "the level must be from 1 to %d", CC_LEVELS);
    }
    cc_generators unwanted;
    cc_element_set possible;
    cc_status status =
        draw(cave, level - 1, seed, cells, generators ? generators : &unwanted, &possible, err);
    return status ? status : cc_possible_check(cave, &possible, err);
}

int64_t cc_cave_drawing_cost(const cc_cave *cave) {
    int64_t cost = (int64_t)CC_LEVELS * cave->width * cave->height;
    /* Stops once past the limit, before the sum can overflow. */
    for (int i = 0; i < cave->object_count && cost <= CC_MAX_CAVE_DRAWING; i++) {
        const cc_object *object = &cave->objects[i];
        cost += __builtin_popcount(object->levels) * cc_object_cost(cave, object);
    }
    return cost;
}

static cc_status check_levels(cc_cave *cave, cc_cave_flaws *flaws, cc_error *err) {
    if (cc_cave_drawing_cost(cave) > CC_MAX_CAVE_DRAWING) {
        return cc_fail(err, CC_LIMIT, "drawing its objects passes the limit of %d cells visited",
                       CC_MAX_CAVE_DRAWING);
    }
    uint8_t *cells = malloc((size_t)cave->width * cave->height);
    if (!cells)
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    for (int level_index = 0; !status && level_index < CC_LEVELS; level_index++) {
        cc_generators generators;
        cc_element_set possible;
        status = draw(cave, level_index, 0, cells, &generators, &possible, err);
        if (status)
            break;
        bool exit = possible.has[CC_EXIT_OPEN] || possible.has[CC_HIDDEN_EXIT_OPEN];
        flaws->no_entrance |= (unsigned)!possible.has[CC_PLAYER] << level_index;
        flaws->no_exit |= (unsigned)!exit << level_index;
        cave->classic &= cc_possible_is_classic(cave, &possible);
        cave->unusual |= cc_unusual_families(&possible);
        status = cc_possible_check(cave, &possible, err);
    }
    free(cells);
    return status;
}

cc_status cc_cave_survey(cc_cave *cave, cc_cave_flaws *flaws, cc_error *err) {
    *flaws = (cc_cave_flaws){0};
    if (cave->truncated)
        return CC_OK;
    cave->classic = true;
    cave->unusual = 0;
    cc_error why;
    cc_status status = check_levels(cave, flaws, &why);
    if (status == CC_NO_MEMORY)
        return cc_out_of_memory(err);
    cave->playable = status == CC_OK;
    if (!cave->playable)
        return cc_text_replace(&cave->reason, why.message, err);
    free(cave->reason);
    cave->reason = NULL;
    return CC_OK;
}

cc_status cc_cave_assess(cc_cave *cave, cc_error *err) {
    cc_cave_flaws flaws;
    return cc_cave_survey(cave, &flaws, err);
}

/* Adler-32. */
uint32_t cc_grid_checksum(const uint8_t *cells, int count) {
    const uint32_t modulus = 65521;
    uint32_t sum = 1, sum_of_sums = 0;
    for (int at = 0; at < count; at++) {
        sum = (sum + (uint8_t)cc_element_map_char(cells[at])) % modulus;
        sum_of_sums = (sum_of_sums + sum) % modulus;
    }
    return sum_of_sums << 16 | sum;
}
