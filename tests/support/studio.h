/* Recorded bot matches, played side by side to a director on a fake clock, and a count of what its
 * audience saw. It is all in the header because benchmarks do not link the test library. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/bot/bot.h"
#include "core/bot/dice.h"
#include "core/rules/cave_scene.h"
#include "core/wire/mirror.h"
#include "server/director/director.h"
#include "server/director/projector.h"
#include "server/feed/delay.h"
#include "server/replay/match_export.h"

enum { STUDIO_GAME_LIMIT = 16, STUDIO_REST_MS = 8000, SEEN_BEFORE_MS = 1000, SLIP_ONE_IN = 8 };

typedef struct {
    int count, seen;
} tally;

typedef struct {
    tally deaths, finishes;
    int cuts, shortest_shot_ms; /* from one game to another */
} coverage;

typedef struct {
    feed_listener listener;
    feed_cursor cursor;
    cc_mirror *mirror;
} monitor;

typedef struct studio studio;

typedef struct {
    studio *studio;
    int number;
    feed *live;
    projector player;
    feed_delay *delay; /* NULL once the game has closed */
    monitor delayed;
    bool decided;
    int64_t ended_ms;
} studio_game;

struct studio {
    scheduler *clock;
    director *director;
    monitor audience;
    char shot[64]; /* the audience's `shot` document */
    int game_shown;
    int64_t shown_since_ms;
    studio_game games[STUDIO_GAME_LIMIT];
    int game_count, open_count;
    coverage result;
};

static inline void studio_require(bool condition) {
    if (!condition)
        abort();
}

/* Left to themselves the bots hardly ever die, so now and then one steps at random. */
static inline cc_input slip(cc_dice *dice, cc_input meant) {
    if (!cc_dice_one_in(dice, SLIP_ONE_IN))
        return meant;
    return (cc_input){.direction = (uint8_t)(CC_UP + 2 * cc_dice_below(dice, 4))};
}

static inline void play_bots(cc_match *match, uint32_t seed) {
    cc_dice dice = {seed};
    cc_bot *bots[2];
    for (uint32_t seat = 0; seat < 2; seat++) {
        cc_bot_strength strength = (seat ? seed / 3 : seed) % CC_BOT_STRENGTH_COUNT;
        studio_require(!cc_bot_create(strength, seed * 2 + seat, &bots[seat], NULL));
    }
    while (!cc_match_over(match)) {
        cc_input inputs[CC_MAX_PLAYERS] = {0};
        for (int seat = 0; seat < 2; seat++) {
            cc_place at = cc_match_place(match, seat);
            if (at.board == cc_match_next_board(match))
                inputs[seat] = slip(
                    &dice, cc_bot_think(bots[seat], cc_match_scene(match, at.board), at.player));
        }
        cc_match_step(match, inputs);
    }
    cc_bot_destroy(bots[0]);
    cc_bot_destroy(bots[1]);
}

/* The feed of a game between two bots, whose strengths follow from the seed. */
static inline cc_buffer record_bot_match(const cave_ref *cave, const char *mode, uint32_t seed) {
    static const match_entrant BOTS[] = {{.seat = 0, .name = "A"}, {.seat = 1, .name = "B"}};
    cc_match_setup setup = {cc_mode_find(mode), cave->cave, 1, seed, .seat_count = 2};
    cc_match *match;
    match_file file;
    cc_buffer records = {0};
    studio_require(!cc_match_create(&setup, &match, NULL));
    play_bots(match, seed);
    studio_require(!match_file_from_match(&file, match, cave, BOTS, NULL));
    studio_require(!match_export_feed(&file, "recorded", (export_watch){0}, &records, NULL));
    match_file_free(&file);
    cc_match_destroy(match);
    return records;
}

static inline void monitor_read(monitor *self) {
    cc_span news = feed_read(self->listener.source, &self->cursor);
    studio_require(!cc_mirror_apply(self->mirror, news, NULL));
}

static inline void monitor_start(monitor *self, feed *source, void (*on_flush)(void *),
                                 void *context) {
    *self = (monitor){.listener = {on_flush, context}, .mirror = cc_mirror_create()};
    feed_listen(source, &self->listener);
}

static inline void studio_watch(void *context) {
    studio *self = context;
    monitor_read(&self->audience);
    const char *shot = cc_mirror_document(self->audience.mirror, "shot");
    if (strcmp(shot, self->shot) == 0)
        return;
    snprintf(self->shot, sizeof self->shot, "%s", shot);
    int game = strstr(shot, ":\"game\"") ? (int)strtol(strrchr(shot, ':') + 1, NULL, 10) : 0;
    int held_ms = (int)(scheduler_now_ms(self->clock) - self->shown_since_ms);
    if (game && self->game_shown &&
        (!self->result.cuts++ || held_ms < self->result.shortest_shot_ms))
        self->result.shortest_shot_ms = held_ms;
    self->game_shown = game;
    self->shown_since_ms = scheduler_now_ms(self->clock);
}

static inline void studio_count(const studio_game *game, tally *kind) {
    const studio *self = game->studio;
    kind->count++;
    kind->seen += self->game_shown == game->number &&
                  scheduler_now_ms(self->clock) - self->shown_since_ms >= SEEN_BEFORE_MS;
}

/* A game's finish is its first exit or, if there is none, its end. */
static inline void studio_count_finish(studio_game *game) {
    if (!game->decided)
        studio_count(game, &game->studio->result.finishes);
    game->decided = true;
}

static inline void studio_count_events(void *context, int board, const cc_scene *scene,
                                       const cc_delta *delta) {
    studio_game *game = context;
    (void)board;
    (void)scene;
    for (int i = 0; i < delta->event_count; i++) {
        if (delta->events[i].kind == CC_EVENT_DEATH)
            studio_count(game, &game->studio->result.deaths);
        if (delta->events[i].kind == CC_EVENT_EXITED)
            studio_count_finish(game);
    }
}

static inline bool studio_game_is_over(const studio_game *game) {
    const char *room = game->delay ? cc_mirror_document(game->delayed.mirror, "room") : NULL;
    return !game->delay || (room && strstr(room, "\"phase\":\"result\""));
}

static inline void studio_follow_game(void *context) {
    studio_game *game = context;
    monitor_read(&game->delayed);
    if (studio_game_is_over(game))
        studio_count_finish(game);
}

static inline void studio_close_game(void *context) {
    studio_game *game = context;
    projector_stop(&game->player);
    director_remove_game(game->studio->director, game->number);
    feed_unlisten(&game->delayed.listener);
    cc_mirror_destroy(game->delayed.mirror);
    feed_delay_destroy(game->delay);
    feed_close(game->live);
    game->delay = NULL;
    game->live = NULL;
    game->studio->open_count--;
}

/* The games, numbered from 1, all start at once, as those of a round do. */
static inline void studio_open(studio *self, const cc_buffer *recordings, int count, int delay_ms) {
    *self = (studio){.clock = scheduler_create_fake(), .game_count = count, .open_count = count};
    self->director = director_create(self->clock);
    monitor_start(&self->audience, director_feed(self->director), studio_watch, self);
    studio_watch(self);
    scheduler_advance(self->clock, CC_HOLD_MS);
    for (int i = 0; i < count; i++) {
        studio_game *game = &self->games[i];
        *game = (studio_game){.studio = self, .number = i + 1, .live = feed_create(self->clock)};
        studio_require(!feed_delay_create(self->clock, game->live, delay_ms, studio_close_game,
                                          game, &game->delay, NULL));
        feed *delayed = feed_delay_output(game->delay);
        monitor_start(&game->delayed, delayed, studio_follow_game, game);
        cc_mirror_listen(game->delayed.mirror, studio_count_events, game);
        director_add_game(self->director,
                          (camera_setup){i + 1, game->live, delayed, .delay_ms = delay_ms});
        projector_init(&game->player, self->clock, game->live);
        projector_play(&game->player, cc_buffer_span(&recordings[i]));
        feed_flush(game->live);
    }
}

/* Lets a tenth of a second pass. False once every game has closed. */
static inline bool studio_step(studio *self) {
    scheduler_advance(self->clock, 100);
    for (studio_game *game = self->games; game < self->games + self->game_count; game++) {
        if (projector_is_running(&game->player))
            game->ended_ms = scheduler_now_ms(self->clock);
        if (scheduler_now_ms(self->clock) - game->ended_ms >= STUDIO_REST_MS) {
            feed_close(game->live);
            game->live = NULL;
        }
    }
    return self->open_count > 0;
}

static inline void studio_close(studio *self) {
    for (int i = 0; i < self->game_count; i++)
        if (self->games[i].delay)
            studio_close_game(&self->games[i]);
    feed_unlisten(&self->audience.listener);
    cc_mirror_destroy(self->audience.mirror);
    director_destroy(self->director);
    scheduler_destroy(self->clock);
}

/* The baseline: a camera that stays with one game until it ends, and then takes the next. */
static inline void studio_hold_first_game(studio *self) {
    for (int i = 0; i < self->game_count; i++) {
        if (studio_game_is_over(&self->games[i]))
            continue;
        director_cue cue = {.shot = {CC_SHOT_GAME, i + 1}};
        studio_require(!director_give_cue(self->director, cue, 0, NULL));
        return;
    }
}

static inline coverage studio_cover(const cc_buffer *recordings, int count, int delay_ms,
                                    bool directed) {
    studio self;
    studio_open(&self, recordings, count, delay_ms);
    while (studio_step(&self))
        if (!directed)
            studio_hold_first_game(&self);
    studio_close(&self);
    return self.result;
}
