/* Walks the tree depth first, with one copy of the board for each depth. A branch's changed cells
 * are told in three parts: those of the first branch at its depth, how the first of its siblings
 * differs from that, and how it differs from that sibling. So the cave's own motion is sent once
 * for each depth, and what an earlier step set off once for each family. */
#include "core/forecast/tree.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/cave.h"
#include "core/expedition/miner_board.h"
#include "core/forecast/outcome.h"
#include "core/match/mode.h"
#include "core/wire/coding.h"

enum {
    NO_LIST = 0,
    ANY_CHOICE = 0, /* the mask of a family whose one branch is taken whatever the keys say */
    /* Bounds the time lost when a quiet cave suddenly becomes far busier than was planned for. */
    MAX_CHANGES_IN_ALL = 100 * 1000,
};

/* What is kept for one depth. */
typedef struct {
    cc_board *board;
    int common_list;
    cc_cell_changes common, first_sibling;
    cc_tick_events common_events;
} layer;

struct cc_forecaster {
    cc_odds all_odds[CC_STEERING_COUNT];
    cc_list_table table;
    cc_cell_changes changes;
    cc_buffer nodes;
    layer layers[CC_MAX_FORECAST_DEPTH];

    /* Of the forecast being made: */
    const cc_forecast_request *request;
    const cc_odds *odds;
    const cc_mode *referee; /* NULL if only the miner is forecast */
    cc_input inputs[CC_MAX_PLAYERS];
    int player, player_count;
    int depth, branches, changes_in_all;
    bool too_busy; /* some tick changed too much to be sent */
};

/* Where a path has led. */
typedef struct {
    const cc_board *board;
    int depth, choice, surprise_left;
    int32_t next_due_ms; /* match time */
    bool ended;
} path;

cc_forecaster *cc_forecaster_create(void) {
    cc_forecaster *self = calloc(1, sizeof *self);
    for (cc_steering steering = 0; self && steering < CC_STEERING_COUNT; steering++)
        cc_odds_init(&self->all_odds[steering], steering);
    return self;
}

void cc_forecaster_destroy(cc_forecaster *self) {
    if (self)
        cc_buffer_free(&self->nodes);
    free(self);
}

cc_steering cc_steering_of(const cc_match *match) {
    const cc_match_setup *setup = cc_match_setup_of(match);
    if (setup->mode == &CC_EXPEDITION)
        return CC_STEER_EXPEDITION;
    return setup->cave->settings.diagonal_movement ? CC_STEER_DIAGONALLY : CC_STEER_STRAIGHT;
}

static bool is_too_big(const cc_forecaster *self) {
    return self->table.full || self->changes_in_all > MAX_CHANGES_IN_ALL;
}

/* Its counts are those of that one tick. */
static cc_standing standing_after(const cc_forecaster *self, const cc_board *board,
                                  const cc_delta *delta, int player) {
    cc_standing standing = {0};
    self->referee->tally(board, delta, player, &standing);
    return standing;
}

/* False if anyone dies. Only a confirmed tick shows a death, so that none is ever taken back. */
static bool all_survive(const cc_forecaster *self, const cc_delta *delta, path *to) {
    for (int player = 0; self->referee && player < self->player_count; player++) {
        cc_standing standing = standing_after(self, to->board, delta, player);
        if (standing.deaths > 0)
            return false;
        to->ended |= player == self->player && standing.status != CC_SEAT_PLAYING;
    }
    return true;
}

/* Simulates one more tick, and leaves its changes in `self->changes`. NULL if it is not sent. */
static const cc_delta *simulate(cc_forecaster *self, const path *from, cc_input input, path *to) {
    cc_board *board = self->layers[from->depth].board;
    board->copy(board, from->board);
    self->inputs[self->player] = input;
    const cc_delta *delta = board->step(board, self->inputs);
    const cc_scene *scene = board->scene(board);
    self->branches++;
    self->changes_in_all += delta->change_count;

    int32_t tick_ms = scene->next_tick_ms > CC_MIN_TICK_MS ? scene->next_tick_ms : CC_MIN_TICK_MS;
    *to = (path){.board = board, .depth = from->depth + 1};
    to->choice = cc_choice_of(self->odds, input);
    to->next_due_ms = from->next_due_ms + tick_ms;
    to->ended = to->next_due_ms > cc_match_deadline_ms(self->request->match);
    bool sendable =
        cc_collect_changes(from->board->scene(from->board), scene, delta, &self->changes);
    self->too_busy |= !sendable;
    return sendable && all_survive(self, delta, to) ? delta : NULL;
}

static void keep_changes(cc_cell_changes *to, const cc_cell_changes *from) {
    to->count = from->count;
    memcpy(to->items, from->items, from->count * sizeof *from->items);
}

static void write_common(cc_forecaster *self, layer *level, const cc_delta *delta) {
    level->common.count = level->common_events.count = 0;
    cc_put_cell_edits(&self->table, &level->common, &self->changes, 0);
    cc_put_event_edits(&self->table, &level->common_events, delta);
    level->common_list = cc_table_end_list(&self->table);
    keep_changes(&level->common, &self->changes);
    level->common_events.count = delta->event_count;
    for (int i = 0; i < delta->event_count; i++)
        level->common_events.items[i] = delta->events[i];
}

/* Its first branch has just been simulated, with the result `delta`. */
static void write_family(cc_forecaster *self, const path *from, int32_t mask,
                         const cc_delta *delta) {
    layer *level = &self->layers[from->depth];
    if (!level->common_list)
        write_common(self, level, delta);
    keep_changes(&level->first_sibling, &self->changes);
    cc_table_put(&self->table, mask);
    cc_put_cell_edits(&self->table, &level->common, &self->changes,
                      cc_player_cell(from->board->scene(from->board), self->player));
    cc_put_varint(&self->nodes, cc_table_end_list(&self->table));
}

static void write_outcome(cc_forecaster *self, const path *from, const cc_delta *delta) {
    const layer *level = &self->layers[from->depth];
    const cc_scene *before = from->board->scene(from->board);
    const cc_scene *after = level->board->scene(level->board);
    cc_put_own_actor(&self->table, before, after, self->player);
    cc_put_cell_edits(&self->table, &level->first_sibling, &self->changes,
                      cc_player_cell(before, self->player));
    cc_put_number_edits(&self->table, before, after, self->player,
                        self->request->half_speed ? 2 : 1);
    cc_put_event_edits(&self->table, &level->common_events, delta);
    cc_put_varint(&self->nodes, cc_table_end_list(&self->table));
}

/* A bit for each choice that may follow. */
static int32_t likely_choices(const cc_forecaster *self, const path *from) {
    int32_t mask = 0;
    for (int choice = 0; choice < CC_CHOICES; choice++)
        mask |= (self->odds->surprise[from->choice][choice] <= from->surprise_left) << choice;
    return mask;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most CC_MAX_FORECAST_DEPTH deep */
static void write_branches(cc_forecaster *self, const path *from) {
    const cc_forecast_request *request = self->request;
    bool decided = from->depth < request->decided_count, has_family = false;
    int32_t left = decided ? 1 : likely_choices(self, from);
    for (; left && !from->ended && !is_too_big(self); left &= left - 1) {
        int choice = __builtin_ctz(left);
        cc_input input = decided ? request->decided[from->depth] : cc_input_of(self->odds, choice);
        path to;
        const cc_delta *delta = simulate(self, from, input, &to);
        if (!has_family && !delta)
            continue; /* the family's mask leaves it out */
        if (!has_family)
            write_family(self, from, decided ? ANY_CHOICE : left, delta);
        has_family = true;
        if (!delta) {
            cc_put_varint(&self->nodes, NO_LIST);
            continue;
        }
        write_outcome(self, from, delta);
        to.surprise_left =
            from->surprise_left - (decided ? 0 : self->odds->surprise[from->choice][choice]);
        if (to.depth < self->depth)
            write_branches(self, &to);
    }
    if (!has_family)
        cc_put_varint(&self->nodes, NO_LIST);
}

/* Without anything that is not held from tick to tick. */
static cc_input last_input(const cc_forecaster *self, int seat) {
    const cc_moves *moves = cc_match_moves(self->request->match, seat);
    if (!moves || moves->run_count == 0)
        return (cc_input){0};
    cc_input last = moves->runs[moves->run_count - 1].input;
    return (cc_input){last.direction, last.buttons & self->odds->button & CC_BUTTON_GRAB, 0};
}

/* Rivals are taken to stand still, which shows them late but never where they do not go. (Keeping
 * their direction makes a bot's miner jump on a third of all ticks.) One whom that would kill is
 * taken to carry on instead, as a death would leave the player without branches. A board that is
 * shared seats its players in the match's order. */
static void assume_rivals(cc_forecaster *self) {
    cc_input standing[CC_MAX_PLAYERS] = {0};
    memset(self->inputs, 0, sizeof self->inputs);
    if (!self->referee || self->player_count == 1)
        return;
    cc_board *board = self->layers[0].board;
    for (int depth = 0; depth < self->depth; depth++, self->branches++) {
        const cc_delta *delta = board->step(board, standing);
        for (int player = 0; player < self->player_count; player++)
            if (standing_after(self, board, delta, player).deaths > 0)
                self->inputs[player] = last_input(self, player);
    }
}

/* Sets the depth, and returns the root but for its board. */
static path plan(cc_forecaster *self) {
    const cc_forecast_request *request = self->request;
    int known = request->decided_count < request->depth ? request->decided_count : request->depth;
    if (known > request->max_branches)
        known = request->max_branches;
    cc_input last = known ? request->decided[known - 1] : last_input(self, request->seat);
    int choice = cc_choice_of(self->odds, last);
    cc_tree_shape shape =
        cc_odds_fit(self->odds, choice, request->depth - known, request->max_branches - known);
    self->depth = known + shape.depth;
    int board = cc_match_place(request->match, request->seat).board;
    return (path){.choice = choice,
                  .surprise_left = shape.surprise_limit,
                  .next_due_ms = cc_match_due_ms(request->match, board)};
}

/* False if there is nothing to send, or memory ran out. */
static bool walk(cc_forecaster *self, const path *root) {
    int cloned = 0;
    for (; cloned < self->depth; cloned++) {
        layer *level = &self->layers[cloned];
        level->common_list = NO_LIST;
        level->board = root->board->clone(root->board);
        if (!level->board)
            break;
    }
    if (cloned == self->depth) {
        assume_rivals(self);
        write_branches(self, root);
    }
    for (int depth = 0; depth < cloned; depth++)
        self->layers[depth].board->destroy(self->layers[depth].board);
    return cloned == self->depth && !self->nodes.failed && self->layers[0].common_list;
}

static bool build(cc_forecaster *self, path root) {
    const cc_match *match = self->request->match;
    root.board = cc_match_board(match, cc_match_place(match, self->request->seat).board);
    self->referee = cc_match_setup_of(match)->mode;
    if (cc_steering_of(match) != CC_STEER_EXPEDITION)
        return walk(self, &root);
    self->referee = NULL;
    cc_board *miner = cc_expedition_miner_board(root.board);
    if (!miner)
        return false;
    root.board = miner;
    bool walked = walk(self, &root);
    miner->destroy(miner);
    return walked;
}

static void write_tree(const cc_forecaster *self, cc_buffer *out) {
    cc_put_varint(out, self->depth);
    cc_table_write(&self->table, out);
    for (int depth = 0; depth < self->depth; depth++)
        cc_put_varint(out, self->layers[depth].common_list);
    cc_buffer_append(out, self->nodes.bytes, self->nodes.size);
}

cc_forecast_cost cc_forecast_write(cc_forecaster *self, const cc_forecast_request *request,
                                   cc_buffer *out) {
    assert(cc_match_standings(request->match)[request->seat].status == CC_SEAT_PLAYING);
    self->request = request;
    self->odds = &self->all_odds[cc_steering_of(request->match)];
    self->branches = self->changes_in_all = 0;
    self->too_busy = false;
    cc_table_clear(&self->table);
    cc_buffer_clear(&self->nodes);
    const cc_match_setup *setup = cc_match_setup_of(request->match);
    self->player = cc_match_place(request->match, request->seat).player;
    self->player_count = setup->mode->board_per_seat ? 1 : setup->seat_count;

    size_t start = out->size;
    path root = plan(self);
    if (self->depth > 0 && build(self, root) && !is_too_big(self))
        write_tree(self, out);
    cc_forecast_cost cost = {.branches = self->branches, .bytes = out->size - start};
    bool too_long = cost.bytes > request->max_bytes;
    cost.cut_short = self->depth < request->depth || self->too_busy || is_too_big(self) || too_long;
    if (cost.bytes == 0 || too_long) {
        out->size = start;
        cc_put_varint(out, 0);
    }
    return cost;
}
