/* The kinds of place that a generated cave can be. */
#pragma once

#include "core/cave/cave.h"
#include "core/layout/layout.h"

/* Marks a cell of the maze's route while a style carves; it ends up as dirt. */
enum { CC_ROUTE = CC_ELEMENT_COUNT };

typedef struct {
    const char *nouns[4]; /* for its name */
    const char *hint;
    uint32_t colors[CC_COLOR_COUNT];
    int columns, more_columns, rows, jitter; /* of the maze, which may get the extra columns */
    int rubble;                              /* per cent of the loose dirt that is boulders */
    bool mirrored; /* the maze fills the left half, and the right is its reflection */
    /* Draws the ground and the maze into a plot that is all dirt inside a steel frame. */
    void (*carve)(const cc_layout *maze, cc_plot plot, cc_dice *dice);
} cc_cave_style;

/* Counts round, so consecutive numbers give different styles. */
const cc_cave_style *cc_cave_style_at(uint64_t number);
