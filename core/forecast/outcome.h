/* What one tick did, written as its difference from what a similar tick did. The lists are laid
 * out in docs/reference/wire.md. Cells are counted from the player's own, so that the same step
 * taken in two places is the same list. */
#pragma once

#include "core/board/scene.h"
#include "core/forecast/list_table.h"

/* A tick that changes more cells than this is not forecast. */
enum { CC_MAX_FORECAST_CHANGES = 2048 };

typedef struct {
    int32_t index;
    /* CC_DIRECTION_COUNT times the content, plus the direction in which it moved. The content is
     * the value, plus CC_CELL_VALUES times any detail that differs from it. */
    int32_t code;
} cc_cell_change;

typedef struct {
    int count;
    cc_cell_change items[CC_MAX_FORECAST_CHANGES]; /* in order of index */
} cc_cell_changes;

typedef struct {
    int count;
    cc_event items[CC_MAX_EVENTS];
} cc_tick_events;

/* The cell that the player's actor is in. */
int cc_player_cell(const cc_scene *scene, int player);
/* False if the tick cannot be forecast: it is too busy, or it changed the shape of the scene. */
bool cc_collect_changes(const cc_scene *before, const cc_scene *after, const cc_delta *delta,
                        cc_cell_changes *out);

/* Each of these adds one part to the table's open list. */
void cc_put_own_actor(cc_list_table *table, const cc_scene *before, const cc_scene *after,
                      int player);
void cc_put_cell_edits(cc_list_table *table, const cc_cell_changes *model,
                       const cc_cell_changes *changes, int origin);
/* Everything in the scene but its cells and the player's actor. Ticks are shown `slowdown` times as
 * long. */
void cc_put_number_edits(cc_list_table *table, const cc_scene *before, const cc_scene *after,
                         int player, int slowdown);
void cc_put_event_edits(cc_list_table *table, const cc_tick_events *model, const cc_delta *delta);
