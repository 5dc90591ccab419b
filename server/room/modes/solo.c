#include "server/room/modes/solo.h"

#include <string.h>

#include "server/room/modes/alone.h"
#include "server/room/modes/practice.h"
#include "server/room/round.h"

enum { WON_MS = 3500, LOST_MS = 1500, LOADING_MS = 50, SPEEDRUN_ID_SIZE = 17 };

typedef struct {
    run_summary run;
    int max_lives, bonus_life_score;
    int64_t bonus_lives_given;
    int first_cave;
    int next_cave; /* what follows the result phase; 0 if the run ends there */
    char speedrun_id[SPEEDRUN_ID_SIZE];
    char set_key[CAVE_KEY_SIZE]; /* as the run began, for the daily and community sets change */
    bool assisted;               /* some game of this run was unranked */
    /* The run as this attempt began, which `again` goes back to. */
    struct {
        int lives;
        int64_t score, time_ms, bonus_lives_given;
    } before;
} solo;

static const stored_field STATE_FIELDS[] = {
    FIELD_NUMBER(solo, run.lives),
    FIELD_NUMBER(solo, run.score),
    FIELD_NUMBER(solo, run.time_ms),
    FIELD_NUMBER(solo, run.speedrun),
    FIELD_TEXT(solo, run.outcome),
    FIELD_NUMBER(solo, max_lives),
    FIELD_NUMBER(solo, bonus_life_score),
    FIELD_NUMBER(solo, bonus_lives_given),
    FIELD_NUMBER(solo, first_cave),
    FIELD_NUMBER(solo, next_cave),
    FIELD_TEXT(solo, speedrun_id),
    FIELD_TEXT(solo, set_key),
    FIELD_NUMBER(solo, assisted),
    FIELD_NUMBER(solo, before.lives),
    FIELD_NUMBER(solo, before.score),
    FIELD_NUMBER(solo, before.time_ms),
    FIELD_NUMBER(solo, before.bonus_lives_given),
    {0},
};

static const catalog_set *set_of(const room *self) {
    const solo *state = self->mode_state;
    return catalog_find_edition(self->host->catalog, self->cave.ref.set_id, state->set_key);
}

/* Asking starts the loading. */
static bool set_is_on_its_way(const room *self) {
    const solo *state = self->mode_state;
    return catalog_would_miss(self->host->catalog, self->cave.ref.set_id, state->set_key);
}

/* An old edition does not outlive the process, and a run on other caves is on no set's board. */
static void unrank_if_set_changed(room *self) {
    solo *state = self->mode_state;
    const catalog_set *set = set_of(self);
    if (set ? strcmp(set->key, state->set_key) != 0 : !set_is_on_its_way(self))
        state->set_key[0] = 0;
}

static const cc_standing *standing_of(const room *self) {
    return cc_match_standings(game_match(self->game));
}

static void give_life(solo *state) {
    if (state->run.lives != UNLIMITED_LIVES && state->run.lives < state->max_lives)
        state->run.lives++;
}

static void reset_run(room *self) {
    solo *state = self->mode_state;
    bool speedrun = self->mode == &SPEEDRUN_MODE;
    const catalog_set *set = catalog_find(self->host->catalog, self->cave.ref.set_id);
    int lives = set && set->lives > 0 ? set->lives : UNLIMITED_LIVES;
    *state = (solo){.run = {.lives = speedrun ? UNLIMITED_LIVES : lives, .speedrun = speedrun},
                    .max_lives = set ? set->max_lives : lives,
                    .bonus_life_score = set ? set->bonus_life_score : 0,
                    .first_cave =
                        speedrun && set ? catalog_next_playable(set, 0) : self->cave.ref.number};
    secret_id(state->speedrun_id, sizeof state->speedrun_id);
    /* A run that starts on a cave which has since been replaced is on no leaderboard. */
    if (set && self->cave.ref.number <= set->cave_count &&
        strcmp(set->outlines[self->cave.ref.number - 1].key, self->cave.ref.key) == 0)
        memcpy(state->set_key, set->key, sizeof state->set_key);
}

static cc_status go_to_cave(room *self, int number, cc_error *err) {
    if (number == self->cave.ref.number)
        return CC_OK;
    cave_ref cave;
    const catalog_set *set = set_of(self);
    cc_status status = set ? catalog_pick_in(set, number, &cave, err)
                           : cc_fail(err, CC_NOT_FOUND, "there is no such set");
    if (!status)
        status = round_change_cave(self, &cave, err);
    if (!status && cave.cave->settings.intermission && cave.cave->instant_life)
        give_life(self->mode_state);
    return status;
}

static void begin_attempt(room *self, int cave_number) {
    solo *state = self->mode_state;
    cc_error err;
    if (cave_number != self->cave.ref.number && set_is_on_its_way(self)) {
        state->next_cave = cave_number;
        room_set_phase(self, self->state.phase, LOADING_MS);
        return;
    }
    if (go_to_cave(self, cave_number, &err) || round_set_up(self, secret_seed(), &err)) {
        round_give_up(self, &err);
        return;
    }
    unrank_if_set_changed(self);
    state->run.outcome[0] = 0;
    state->before.lives = state->run.lives;
    state->before.score = state->run.score;
    state->before.time_ms = state->run.time_ms;
    state->before.bonus_lives_given = state->bonus_lives_given;
    room_set_phase(self, PHASE_PLAYING, 0);
}

static cc_status open_solo(room *self, const room_options *options, cc_error *err) {
    (void)options;
    reset_run(self);
    return round_preview(self, err);
}

static void on_seats_changed(room *self) {
    const solo *state = self->mode_state;
    if (alone_follow_seat(self))
        begin_attempt(self, state->first_cave);
}

static void give_bonus_lives(room *self) {
    solo *state = self->mode_state;
    if (state->bonus_life_score <= 0)
        return;
    int64_t earned = (state->run.score + standing_of(self)->score) / state->bonus_life_score;
    for (int64_t n = state->bonus_lives_given;
         n < earned && state->run.lives < state->max_lives && state->run.lives != UNLIMITED_LIVES;
         n++)
        give_life(state);
    if (earned > state->bonus_lives_given) {
        state->bonus_lives_given = earned;
        self->changed = true;
    }
}

/* An intermission is a free try: losing it costs nothing and moves on. A speedrun must win it, and
 * someone who asks to try it again pays as for any cave. */
static bool moves_on(const room *self, cc_seat_status status) {
    const solo *state = self->mode_state;
    bool free_try = self->cave.ref.cave->settings.intermission && !state->run.speedrun;
    return status == CC_SEAT_EXITED || (free_try && status != CC_SEAT_RETIRED);
}

/* A run has a total if it began at the first cave of a set that has more than one. */
static void count_towards_total(const solo *state, const catalog_set *set, game_record *record) {
    if (!set || set->cave_count < 2 || !state->set_key[0] || state->assisted ||
        state->first_cave != catalog_next_playable(set, 0))
        return;
    record->run_id = state->speedrun_id;
    record->finished_set = state->next_cave ? NULL : state->set_key;
}

static void advance(room *self, game_record *record) {
    solo *state = self->mode_state;
    const catalog_set *set = set_of(self);
    const cave_ref *played = &self->cave.ref;
    /* A restored run may finish a cave before its set has been indexed again. */
    bool may_go_on = set_is_on_its_way(self) && played->number < played->count;
    state->next_cave = set         ? catalog_next_playable(set, played->number)
                       : may_go_on ? played->number + 1
                                   : 0;
    record->unlocked_cave = state->next_cave;
    count_towards_total(state, set, record);
    if (record->speedrun_id && !state->next_cave && !state->assisted)
        record->speedrun_ms = state->run.time_ms;
}

/* 0 if it waits for the player. Someone who did nothing may not be there, and is given time. */
static int64_t result_duration_ms(const room *self, bool won) {
    const solo *state = self->mode_state;
    if (won)
        return self->state.self_paced && !state->run.speedrun ? 0 : WON_MS;
    return self->state.self_paced && self->state.round.touched ? SELF_PACED_LOSS_MS : LOST_MS;
}

static void on_finished(room *self, game_record *record) {
    solo *state = self->mode_state;
    const cc_standing *standing = standing_of(self);
    const cc_cave *cave = self->cave.ref.cave;
    bool won = standing->status == CC_SEAT_EXITED;
    state->run.score += standing->score;
    state->run.time_ms += cc_match_time_ms(record->match);
    text_copy(
        state->run.outcome, OUTCOME_SIZE,
        cc_seat_status_name(standing->status == CC_SEAT_RETIRED ? CC_SEAT_DEAD : standing->status));
    state->assisted |= !record->ranked;
    if (self->cave.ref.number < self->cave.ref.count) /* after the last, no change matters */
        unrank_if_set_changed(self);
    if (state->run.speedrun && state->set_key[0]) {
        record->speedrun_id = state->speedrun_id;
        record->speedrun_key = state->set_key;
    }

    if (won && cave->settings.intermission && cave->reward_life)
        give_life(state);
    if (moves_on(self, standing->status)) {
        advance(self, record);
    } else {
        if (state->run.lives != UNLIMITED_LIVES)
            state->run.lives--;
        state->next_cave = state->run.lives == 0 ? 0 : self->cave.ref.number;
    }
    room_set_phase(self, PHASE_RESULT, result_duration_ms(self, won));
}

/* The set may have lost caves, or gone, while the server was down. */
static void skip_lost_caves(room *self) {
    solo *state = self->mode_state;
    if (state->next_cave <= self->cave.ref.number || set_is_on_its_way(self))
        return;
    const catalog_set *set = set_of(self);
    state->next_cave = set ? catalog_next_playable(set, state->next_cave - 1) : 0;
}

static void leave_result(room *self) {
    solo *state = self->mode_state;
    skip_lost_caves(self);
    if (state->next_cave) {
        begin_attempt(self, state->next_cave);
        return;
    }
    text_copy(state->run.outcome, OUTCOME_SIZE, state->run.lives == 0 ? "game_over" : "completed");
    room_set_phase(self, PHASE_OVER, 0);
}

/* After a game over the new run starts at the cave that ended the old one. */
static void begin_new_run(room *self) {
    solo *state = self->mode_state;
    int again_from = state->run.lives == 0 ? self->cave.ref.number : state->first_cave;
    reset_run(self);
    if (!state->run.speedrun)
        state->first_cave = again_from;
    begin_attempt(self, state->first_cave);
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    solo *state = self->mode_state;
    if (self->state.phase == PHASE_RESULT && standing_of(self)->status == CC_SEAT_EXITED)
        return cc_fail(err, CC_CONFLICT, "this cave is already won");
    room_set_paused(self, false);
    if (alone_has_begun(self))
        round_abandon(self);
    else if (self->state.phase == PHASE_PLAYING)
        state->run.time_ms += cc_match_time_ms(game_match(self->game));

    if (self->state.phase == PHASE_RESULT || (self->state.phase == PHASE_LOBBY && state->next_cave))
        leave_result(self);
    else if (self->state.phase == PHASE_OVER)
        begin_new_run(self);
    else
        begin_attempt(self, self->cave.ref.number);
    return CC_OK;
}

/* The win keeps its place on the cave's leaderboards, but the run gives back what it gained. */
static cc_status on_again(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    solo *state = self->mode_state;
    if (state->run.speedrun)
        return cc_fail(err, CC_CONFLICT, "a speedrun cannot go back to a cave");
    if (self->state.phase != PHASE_RESULT || standing_of(self)->status != CC_SEAT_EXITED)
        return CC_OK; /* it crossed with the end of the phase */
    state->run.lives = state->before.lives;
    state->run.score = state->before.score;
    state->run.time_ms = state->before.time_ms;
    state->bonus_lives_given = state->before.bonus_lives_given;
    room_set_paused(self, false);
    begin_attempt(self, self->cave.ref.number);
    return CC_OK;
}

static cc_status on_continue(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    (void)err;
    if (self->state.phase != PHASE_RESULT) /* it crossed with the end of the phase */
        return CC_OK;
    if (self->state.self_paced) /* a reload paused it, and the player is plainly back */
        room_set_paused(self, false);
    leave_result(self);
    return CC_OK;
}

static bool can_wait(const room *self) {
    const solo *state = self->mode_state;
    if (self->state.phase == PHASE_RESULT)
        return state->next_cave != 0;
    return self->state.phase == PHASE_PLAYING &&
           (self->state.round.touched || state->run.score > 0);
}

static void describe(const room *self, cJSON *document) {
    const solo *state = self->mode_state;
    alone_describe(&state->run, document);
    alone_describe_pauses(self, document);
    if (self->state.phase == PHASE_RESULT)
        cJSON_AddBoolToObject(cJSON_GetObjectItem(document, "run"), "ends", !state->next_cave);
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_PAUSE, .handle = alone_pause},
    {.type = MESSAGE_RETRY, .handle = on_retry, .begins_game = true},
    {.type = MESSAGE_CONTINUE, .handle = on_continue, .begins_game = true},
    {.type = MESSAGE_AGAIN, .handle = on_again, .begins_game = true},
    {.type = MESSAGE_SELF_PACED, .handle = alone_set_own_pace},
    {0},
};

#define RUN_THROUGH_A_SET(own_name, against_the_clock)                                             \
    {                                                                                              \
        .name = "solo", .game = "caves", .rules = "solo", .min_players = 1, .max_players = 1,      \
        .state_size = sizeof(solo), .actions = ACTIONS, .open = open_solo,                         \
        .finished = on_finished, .seats_changed = on_seats_changed, .phase_ended = leave_result,   \
        .standings_changed = give_bonus_lives, .describe = describe,                               \
        .speedrun = (against_the_clock), .stored_name = (own_name), .state_fields = STATE_FIELDS,  \
        .can_wait = can_wait, .practice = &PRACTICE_MODE,                                          \
    }

const room_mode SOLO_MODE = RUN_THROUGH_A_SET("solo", &SPEEDRUN_MODE);
const room_mode SPEEDRUN_MODE = RUN_THROUGH_A_SET("speedrun", NULL);
