/* Drawing objects on a starting grid. */
#pragma once

#include <stdint.h>

#include "core/cave/cave.h"
#include "core/cave/random.h"

typedef struct {
    const cc_cave *cave;
    uint8_t *cells;
    int level_index; /* from 0 */
    cc_twister *main;
} cc_canvas;

/* False if out of memory. */
bool cc_canvas_draw(const cc_canvas *canvas, const cc_object *object);
/* Roughly how many cells drawing it once visits, known without drawing it. */
int64_t cc_object_cost(const cc_cave *cave, const cc_object *object);

void cc_canvas_put(const cc_canvas *canvas, int x, int y, uint8_t element);
/* The object's first four numbers, as top left and bottom right. */
cc_rect cc_object_area(const cc_object *object);
/* The seed of a seeded object's own generator. It may draw from the main one, so ask once. */
uint32_t cc_canvas_seed(const cc_canvas *canvas, const cc_object *object);
bool cc_canvas_maze(const cc_canvas *canvas, const cc_object *object);

static inline uint8_t cc_random_fill_pick(const cc_random_fill *fill, unsigned byte,
                                          uint8_t fallback) {
    for (int pair = 0; pair < CC_FILL_PAIRS; pair++) {
        if (fill->limits[pair] > byte)
            fallback = fill->elements[pair];
    }
    return fallback;
}
