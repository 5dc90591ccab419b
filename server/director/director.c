#include "server/director/director.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/director/mixer.h"

static const int64_t NEVER = INT64_MIN;

typedef struct {
    int game;
    cc_buffer clip;
    bool wanted; /* not yet shown, and not yet stale */
} replay;

typedef struct {
    director_cue cue;
    int64_t due_ms;
} waiting_cue;

struct director {
    scheduler *clock;
    mixer picture;
    wakeup review;
    camera *cameras[DIRECTOR_CAMERA_LIMIT];
    int camera_count;
    replay replays[DIRECTOR_REPLAY_LIMIT]; /* newest first */
    waiting_cue cues[DIRECTOR_CUE_LIMIT];  /* soonest first */
    int cue_count;
    bool overridden;
    int64_t play_shown_ms; /* NEVER at first */
};

static int camera_index(const director *self, int game) {
    for (int i = 0; i < self->camera_count; i++)
        if (camera_game(self->cameras[i]) == game)
            return i;
    return -1;
}

static void collect_replay(director *self, camera *source) {
    cc_buffer clip = camera_take_clip(source);
    if (clip.size == 0) {
        cc_buffer_free(&clip);
        return;
    }
    cc_buffer_free(&self->replays[DIRECTOR_REPLAY_LIMIT - 1].clip);
    memmove(self->replays + 1, self->replays, (DIRECTOR_REPLAY_LIMIT - 1) * sizeof(replay));
    self->replays[0] = (replay){camera_game(source), clip, true};
}

static int wanted_replay(const director *self) {
    for (int i = 0; i < DIRECTOR_REPLAY_LIMIT; i++)
        if (self->replays[i].wanted)
            return self->replays[i].game;
    return 0;
}

static bool show_game(director *self, int game) {
    int index = camera_index(self, game);
    if (index < 0 || !camera_feed(self->cameras[index]))
        return false;
    if (self->picture.source != self->cameras[index])
        mixer_show_game(&self->picture, self->cameras[index]);
    return true;
}

static bool show_replay(director *self, int game) {
    for (replay *each = self->replays; each < self->replays + DIRECTOR_REPLAY_LIMIT; each++) {
        if (each->game != game || each->clip.size == 0)
            continue;
        each->wanted = false;
        mixer_show_replay(&self->picture, game, cc_buffer_span(&each->clip));
        return true;
    }
    return false;
}

/* False if there is no such thing to show. */
static bool show(director *self, cc_shot shot) {
    if (shot.kind != CC_SHOT_BRACKET)
        return (shot.kind == CC_SHOT_GAME ? show_game : show_replay)(self, shot.game);
    if (self->picture.shot.kind != CC_SHOT_BRACKET)
        mixer_show_bracket(&self->picture);
    return true;
}

static bool override_is_spent(director *self) {
    if (self->picture.shot.kind != CC_SHOT_GAME)
        return self->picture.shot.kind == CC_SHOT_REPLAY &&
               !mixer_replay_is_running(&self->picture);
    int index = camera_index(self, self->picture.shot.game);
    return index < 0 || camera_prospect(self->cameras[index]).phase == CC_GAME_OVER;
}

static void follow_cues(director *self) {
    while (self->cue_count > 0 && self->cues[0].due_ms <= scheduler_now_ms(self->clock)) {
        director_cue cue = self->cues[0].cue;
        memmove(self->cues, self->cues + 1, (size_t)--self->cue_count * sizeof(waiting_cue));
        self->overridden = !cue.automatic && (show(self, cue.shot) || self->overridden);
    }
    self->overridden = self->overridden && !override_is_spent(self);
}

/* Fills `prospects`, one for each camera, and gathers the replays of games that have ended. */
static void survey(director *self, cc_prospect *prospects) {
    for (int i = 0; i < self->camera_count; i++) {
        cc_prospect game = prospects[i] = camera_prospect(self->cameras[i]);
        bool just_begun = game.phase == CC_GAME_PLAYING &&
                          scheduler_now_ms(self->clock) - game.phase_since_ms <= CC_PLAN_STEP_MS;
        for (int stale = 0; just_begun && stale < DIRECTOR_REPLAY_LIMIT; stale++)
            self->replays[stale].wanted = false;
        collect_replay(self, self->cameras[i]);
    }
}

static void direct(director *self) {
    cc_prospect prospects[DIRECTOR_CAMERA_LIMIT];
    survey(self, prospects);
    follow_cues(self);
    if (self->overridden)
        return;
    cc_shot shot = self->picture.shot;
    cc_shot next = cc_plan_shot(&(cc_situation){
        .now_ms = scheduler_now_ms(self->clock),
        .shot = shot,
        .shot_since_ms = self->picture.since_ms,
        .replay_running = mixer_replay_is_running(&self->picture),
        .unseen_replay = wanted_replay(self),
        .prospects = prospects,
        .prospect_count = self->camera_count,
    });
    if (next.kind != shot.kind || next.game != shot.game)
        show(self, next);
}

static void wake(director *self) {
    if (!self->review.pending)
        wakeup_in(&self->review, CC_PLAN_STEP_MS);
}

static bool shows_play(director *self) {
    int index = camera_index(self, self->picture.shot.game);
    if (self->picture.shot.kind != CC_SHOT_GAME || index < 0)
        return false;
    cc_game_phase phase = camera_prospect(self->cameras[index]).phase;
    return phase == CC_GAME_STARTING || phase == CC_GAME_PLAYING;
}

/* With nothing to film and the bracket up, it sleeps until a game or a cue comes. */
static void review(void *context) {
    director *self = context;
    direct(self);
    if (shows_play(self))
        self->play_shown_ms = scheduler_now_ms(self->clock);
    if (self->camera_count > 0 || self->cue_count > 0 ||
        self->picture.shot.kind != CC_SHOT_BRACKET || (wanted_replay(self) && !self->overridden))
        wake(self);
}

director *director_create(scheduler *clock) {
    director *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->clock = clock;
    self->play_shown_ms = NEVER;
    wakeup_init(&self->review, clock, review, self);
    if (mixer_open(&self->picture, clock))
        return self;
    director_destroy(self);
    return NULL;
}

void director_destroy(director *self) {
    if (!self)
        return;
    wakeup_cancel(&self->review);
    mixer_close(&self->picture);
    for (int i = 0; i < self->camera_count; i++)
        camera_destroy(self->cameras[i]);
    for (int i = 0; i < DIRECTOR_REPLAY_LIMIT; i++)
        cc_buffer_free(&self->replays[i].clip);
    free(self);
}

feed *director_feed(const director *self) {
    return self->picture.out;
}

feed *director_games_feed(const director *self) {
    return self->picture.games_out;
}

int64_t director_idle_ms(const director *self) {
    return self->play_shown_ms == NEVER ? INT64_MAX
                                        : scheduler_now_ms(self->clock) - self->play_shown_ms;
}

void director_add_game(director *self, camera_setup setup) {
    camera *added =
        self->camera_count < DIRECTOR_CAMERA_LIMIT ? camera_create(self->clock, setup) : NULL;
    if (!added) {
        log_warn("game %d cannot be filmed", setup.game);
        return;
    }
    self->cameras[self->camera_count++] = added;
    wake(self);
}

void director_remove_game(director *self, int game) {
    int index = camera_index(self, game);
    if (index < 0)
        return;
    camera *removed = self->cameras[index];
    collect_replay(self, removed);
    self->camera_count--;
    memmove(self->cameras + index, self->cameras + index + 1,
            (size_t)(self->camera_count - index) * sizeof(camera *));
    if (self->picture.source == removed)
        direct(self);
    camera_destroy(removed);
}

cc_status director_give_cue(director *self, director_cue cue, int wait_ms, cc_error *err) {
    int64_t due_ms = scheduler_now_ms(self->clock) + wait_ms;
    while (self->cue_count > 0 && self->cues[self->cue_count - 1].due_ms > due_ms)
        self->cue_count--;
    if (self->cue_count == DIRECTOR_CUE_LIMIT)
        return cc_fail(err, CC_CONFLICT, "at most %d cues can wait in the delay",
                       DIRECTOR_CUE_LIMIT);
    self->cues[self->cue_count++] = (waiting_cue){cue, due_ms};
    follow_cues(self);
    wake(self);
    return CC_OK;
}

void director_show_clip(director *self, int game, cc_span clip) {
    mixer_show_replay(&self->picture, game, clip);
    self->overridden = true;
    wake(self);
}

static cJSON *cue_json(const director *self, const waiting_cue *waiting) {
    cJSON *json = shot_json(waiting->cue.shot);
    if (waiting->cue.automatic)
        cJSON_ReplaceItemInObject(json, "shot", cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "in_ms",
                            (double)(waiting->due_ms - scheduler_now_ms(self->clock)));
    return json;
}

cJSON *director_json(const director *self) {
    cJSON *json = shot_json(self->picture.shot);
    cJSON_AddBoolToObject(json, "automatic", !self->overridden);
    cJSON *cues = cJSON_AddArrayToObject(json, "cues");
    for (int i = 0; i < self->cue_count; i++)
        cJSON_AddItemToArray(cues, cue_json(self, &self->cues[i]));
    cJSON *replays = cJSON_AddArrayToObject(json, "replays");
    for (int i = 0; i < DIRECTOR_REPLAY_LIMIT && self->replays[i].game; i++)
        cJSON_AddItemToArray(replays, cJSON_CreateNumber(self->replays[i].game));
    return json;
}
