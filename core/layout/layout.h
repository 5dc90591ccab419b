/* The bones of a generated map: a maze on a coarse grid, and round chambers stamped along it.
 * Integers only, so one seed gives one map on every machine. */
#pragma once

#include "core/bot/dice.h"

enum { CC_LAYOUT_MAX_SIDE = 16, CC_LAYOUT_MAX_NODES = CC_LAYOUT_MAX_SIDE * CC_LAYOUT_MAX_SIDE };

typedef struct {
    int x, y;
} cc_spot;

/* Borrowed cells, row by row. */
typedef struct {
    uint8_t *cells;
    int width, height;
} cc_plot;

typedef struct {
    cc_spot at; /* in the coarse grid, until cc_layout_spread turns it into a cell */
    int parent; /* the node it was dug from, which comes earlier; the first is its own */
    int depth;  /* passages from the first node */
} cc_layout_node;

/* A tree that holds every node of the grid, in the order of digging. */
typedef struct {
    int columns, rows, count;
    cc_layout_node nodes[CC_LAYOUT_MAX_NODES];
} cc_layout;

/* Digs depth first from a random node. Each side is 1 to CC_LAYOUT_MAX_SIDE. */
void cc_layout_dig(cc_layout *layout, int columns, int rows, cc_dice *dice);
/* Gives each node an equal share of the plot inside its border, and moves it to a cell up to
 * `jitter` from the middle of that share. Call it once. */
void cc_layout_spread(cc_layout *layout, cc_plot plot, int jitter, cc_dice *dice);
/* The node with the greatest depth. */
int cc_layout_farthest(const cc_layout *layout);

/* None of these touches the plot's outermost cells. */
/* A disc; radius 0 is one cell. */
void cc_stamp_disc(cc_plot plot, cc_spot centre, int radius, uint8_t value);
/* A disc on every cell of a line whose cells share sides, so that even radius 0 can be walked. */
void cc_stamp_passage(cc_plot plot, cc_spot from, cc_spot to, int radius, uint8_t value);

typedef struct {
    int passage_radius;
    int min_radius, max_radius; /* of the chambers */
    uint8_t value;
} cc_chambers;

/* Stamps every passage of a spread layout, a chamber on every node, and a smaller one halfway
 * along each passage. All that it stamps is connected. */
void cc_layout_stamp(const cc_layout *layout, cc_plot plot, cc_chambers chambers, cc_dice *dice);
