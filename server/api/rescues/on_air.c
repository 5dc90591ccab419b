/* A caster's cue for a viewer's attempt. */
#include "server/api/rescues/attempts.h"
#include "server/director/broadcasts.h"
#include "server/director/rescue_clip.h"
#include "server/store/boards/rescues.h"
#include "server/tournament/live/tournament.h"

typedef struct {
    wanted_attempt attempt;
    int game;
    cJSON *place; /* the room's `tournament` */
    cc_buffer clip;
    tournament_waiter waiter;
    api_call *call;
    cc_status (*with_event)(api_call *call, tournament *event, cc_error *err);
} cued_rescue;

static void release(void *state) {
    cued_rescue *self = state;
    attempt_release(&self->attempt);
    cJSON_Delete(self->place);
    cc_buffer_free(&self->clip);
}

static void on_event(tournament_waiter *waiter, tournament *event, cc_status status,
                     const cc_error *why) {
    cued_rescue *self = (cued_rescue *)((char *)waiter - offsetof(cued_rescue, waiter));
    cc_error err = {""};
    if (!status)
        status = self->with_event(self->call, event, &err);
    api_resume(self->call, status, event ? &err : why);
}

/* The tournament may have been unloaded or deleted while another thread worked. */
static void await_event(api_call *call) {
    cued_rescue *self = call->state;
    self->waiter = (tournament_waiter){.run = on_event};
    tournaments_await(call->services->tournaments, call->parameters[0], &self->waiter);
}

static cc_status show_clip(api_call *call, tournament *event, cc_error *err) {
    const cued_rescue *self = call->state;
    director *directing = broadcasts_director(event);
    if (!directing)
        return cc_out_of_memory(err);
    director_show_clip(directing, self->game, cc_buffer_span(&self->clip));
    call->answer = director_json(directing);
    return CC_OK;
}

static cc_status put_on_air(api_call *call, cc_error *err) {
    (void)err;
    ((cued_rescue *)call->state)->with_event = show_clip;
    return api_wait(call, await_event, NULL);
}

static cc_status cut_clip(api_call *call, cc_error *err) {
    cued_rescue *self = call->state;
    cc_status status = attempt_export(call, err);
    return status ? status
                  : rescue_clip_cut(cc_buffer_span(&self->attempt.feed), self->attempt.row,
                                    self->place, &self->clip, err);
}

static cc_status ask_clip(api_call *call, cc_error *err) {
    return attempt_ask_export(call, cut_clip, put_on_air, err);
}

/* An attempt counts for no match, so it shows no score in one. */
static cc_status describe_place(api_call *call, tournament *event, cc_error *err) {
    const cued_rescue *self = call->state;
    const ledger *state = &event->views[AUDIENCE_PUBLIC].state;
    int match = cJSON_GetObjectItem(self->place, "match")->valueint;
    if (match < 1 || match > ledger_match_count(state))
        return cc_fail(err, CC_NOT_FOUND, "that game was not part of a match");
    cJSON_DeleteItemFromObject(self->place, "match");
    ledger_locate_match(state, match - 1, self->place);
    cJSON_AddStringToObject(self->place, "id", event->id);
    cJSON_AddStringToObject(self->place, "name", state->settings.name);
    cJSON_AddNumberToObject(self->place, "game", self->game);
    cJSON_AddNumberToObject(self->place, "best_of", 1);
    cJSON_AddItemToObject(self->place, "wins", cJSON_CreateIntArray((const int[]){0, 0}, 2));
    return CC_OK;
}

static cc_status locate_game(api_call *call, cc_error *err) {
    (void)err;
    ((cued_rescue *)call->state)->with_event = describe_place;
    return api_wait(call, await_event, ask_clip);
}

static cc_status read_attempt(database *db, api_call *call, cc_error *err) {
    cued_rescue *self = call->state;
    cc_status status = rescues_read_game(db, call->parameters[0], self->game, &self->place, err);
    if (status)
        return status;
    self->attempt.match_id = (int64_t)cJSON_GetObjectItem(self->place, "match_id")->valuedouble;
    cJSON_DeleteItemFromObject(self->place, "match_id");
    return attempt_read(db, call, err);
}

cc_status rescue_cue(api_call *call, int game, const char *player_id, cc_error *err) {
    cued_rescue *self = api_keep(call, sizeof *self, release);
    if (!self)
        return cc_out_of_memory(err);
    self->call = call;
    self->game = game;
    text_copy(self->attempt.player_id, sizeof self->attempt.player_id, player_id);
    return api_ask_store(call, STORE_READ, read_attempt, locate_game);
}
