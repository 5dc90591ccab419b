#include "core/forecast/outcome.h"

#include <string.h>

#include "core/base/status.h"
#include "core/board/input.h"
#include "core/wire/coding.h"

enum { UNCHANGED = -1, ACTOR_FIELDS = 4 };
enum { NUMBER_TICK, NUMBER_NEXT_TICK, NUMBER_FIRST_COUNTER };

int cc_player_cell(const cc_scene *scene, int player) {
    const cc_actor *actor = &scene->actors[player];
    return actor->y / scene->subcells * scene->width + actor->x / scene->subcells;
}

static bool has_same_shape(const cc_scene *before, const cc_scene *after) {
    if (before->width != after->width || before->height != after->height ||
        before->extra_count != after->extra_count ||
        before->counter_count != after->counter_count || before->actor_count != after->actor_count)
        return false;
    for (int i = 0; i < after->actor_count; i++)
        if (before->actors[i].id != after->actors[i].id ||
            before->actors[i].kind != after->actors[i].kind)
            return false;
    return true;
}

static int32_t content_of(const cc_scene *scene, int cell) {
    int value = scene->cells[cell];
    int detail = scene->details ? scene->details[cell] : value;
    return detail == value ? value : value + CC_CELL_VALUES * detail;
}

static bool compare_cells(const cc_scene *before, const cc_scene *after, cc_cell_changes *out) {
    out->count = 0;
    for (int cell = 0; cell < after->width * after->height; cell++) {
        if (content_of(before, cell) == content_of(after, cell))
            continue;
        if (out->count == CC_MAX_FORECAST_CHANGES)
            return false;
        out->items[out->count++] =
            (cc_cell_change){cell, content_of(after, cell) * CC_DIRECTION_COUNT};
    }
    return true;
}

bool cc_collect_changes(const cc_scene *before, const cc_scene *after, const cc_delta *delta,
                        cc_cell_changes *out) {
    if (!has_same_shape(before, after) || delta->change_count > CC_MAX_FORECAST_CHANGES)
        return false;
    if (delta->restarted)
        return compare_cells(before, after, out);
    out->count = delta->change_count;
    for (int i = 0; i < out->count; i++) {
        cc_change change = delta->changes[i];
        out->items[i] = (cc_cell_change){(int32_t)change.index,
                                         content_of(after, (int)change.index) * CC_DIRECTION_COUNT +
                                             change.moved};
    }
    return true;
}

void cc_put_own_actor(cc_list_table *table, const cc_scene *before, const cc_scene *after,
                      int player) {
    const cc_actor *was = &before->actors[player], *now = &after->actors[player];
    cc_table_put(table, cc_wrapping_minus(now->x, was->x));
    cc_table_put(table, cc_wrapping_minus(now->y, was->y));
    cc_table_put(table, now->facing);
    cc_table_put(table, now->pose);
}

/* A run of pairs starts with their count, which is at `count_at`. */
static void put_pair(cc_list_table *table, int count_at, int32_t key, int32_t value) {
    table->numbers[count_at]++;
    cc_table_put(table, key);
    cc_table_put(table, value);
}

void cc_put_cell_edits(cc_list_table *table, const cc_cell_changes *model,
                       const cc_cell_changes *changes, int origin) {
    int count_at = cc_table_put(table, 0);
    for (int m = 0, c = 0; m < model->count || c < changes->count;) {
        int32_t in_model = m < model->count ? model->items[m].index : INT32_MAX;
        int32_t in_changes = c < changes->count ? changes->items[c].index : INT32_MAX;
        if (in_model < in_changes)
            put_pair(table, count_at, in_model - origin, UNCHANGED);
        else if (in_changes < in_model || model->items[m].code != changes->items[c].code)
            put_pair(table, count_at, in_changes - origin, changes->items[c].code);
        m += in_model <= in_changes;
        c += in_changes <= in_model;
    }
}

static void put_difference(cc_list_table *table, int count_at, int number, int32_t was,
                           int32_t now) {
    if (now != was)
        put_pair(table, count_at, number, cc_wrapping_minus(now, was));
}

void cc_put_number_edits(cc_list_table *table, const cc_scene *before, const cc_scene *after,
                         int player, int slowdown) {
    int count_at = cc_table_put(table, 0), number = NUMBER_FIRST_COUNTER;
    put_difference(table, count_at, NUMBER_TICK, (int32_t)(before->tick + 1), (int32_t)after->tick);
    put_difference(table, count_at, NUMBER_NEXT_TICK, before->next_tick_ms * slowdown,
                   after->next_tick_ms * slowdown);
    for (int i = 0; i < after->counter_count; i++)
        put_difference(table, count_at, number++, before->counters[i], after->counters[i]);
    for (int i = 0; i < after->actor_count; i++, number += ACTOR_FIELDS) {
        const cc_actor *was = &before->actors[i], *now = &after->actors[i];
        if (i == player)
            continue;
        put_difference(table, count_at, number, was->x, now->x);
        put_difference(table, count_at, number + 1, was->y, now->y);
        put_difference(table, count_at, number + 2, was->facing, now->facing);
        put_difference(table, count_at, number + 3, was->pose, now->pose);
    }
    for (int i = 0; i < after->extra_count; i++)
        put_difference(table, count_at, number++, before->extras[i], after->extras[i]);
}

static bool is_same_event(const cc_event *a, const cc_event *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* One splice, between whatever the two lists begin and end with alike. */
void cc_put_event_edits(cc_list_table *table, const cc_tick_events *model, const cc_delta *delta) {
    int start = 0, model_end = model->count, end = delta->event_count;
    while (start < model_end && start < end &&
           is_same_event(&model->items[start], &delta->events[start]))
        start++;
    while (start < model_end && start < end &&
           is_same_event(&model->items[model_end - 1], &delta->events[end - 1]))
        model_end--, end--;
    if (start == model_end && start == end)
        return;
    cc_table_put(table, start);
    cc_table_put(table, model_end - start);
    cc_table_put(table, end - start);
    for (const cc_event *event = &delta->events[start]; event < &delta->events[end]; event++) {
        const int32_t fields[] = {event->kind, event->player, event->x, event->y, event->value};
        for (size_t i = 0; i < CC_COUNT_OF(fields); i++)
            cc_table_put(table, fields[i]);
    }
}
