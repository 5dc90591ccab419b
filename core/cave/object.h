/* One drawing instruction from a cave's [objects]. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/cave/settings.h"

typedef enum {
    CC_OBJECT_POINT,
    CC_OBJECT_LINE,
    CC_OBJECT_RECTANGLE,
    CC_OBJECT_FILL_RECT,
    CC_OBJECT_RASTER,
    CC_OBJECT_ADD,
    CC_OBJECT_ADD_BACKWARD,
    CC_OBJECT_FLOOD_FILL,
    CC_OBJECT_BOUNDARY_FILL,
    CC_OBJECT_COPY_PASTE,
    CC_OBJECT_RANDOM_FILL,
    CC_OBJECT_RANDOM_FILL_C64,
    CC_OBJECT_MAZE,
    CC_OBJECT_KIND_COUNT,
} cc_object_kind;

typedef enum { CC_MAZE_PERFECT, CC_MAZE_BRAID, CC_MAZE_UNICURSAL } cc_maze_kind;

enum { CC_ALL_LEVELS = (1 << CC_LEVELS) - 1, CC_OBJECT_NUMBERS = 7 };

typedef struct {
    uint8_t kind;   /* a cc_object_kind */
    uint8_t levels; /* bit n: drawn on level n + 1 */
    /* The elements in the order BDCFF gives them; a random fill's second is its "only". */
    uint8_t first, second;
    int16_t numbers[CC_OBJECT_NUMBERS]; /* likewise the numbers, up to the seeds */
    uint8_t maze_kind;
    bool mirror, flip;
    cc_random_fill fill;
    int32_t seeds[CC_LEVELS];
} cc_object;
