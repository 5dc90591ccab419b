#include "server/director/broadcasts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/director/director.h"
#include "server/director/mixer.h"

typedef struct {
    const tournament *event;
    director *director;
} broadcast;

static void *on_opened(void *clock, tournament *event) {
    broadcast *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (broadcast){event, director_create(clock)};
    if (self->director)
        return self;
    free(self);
    return NULL;
}

static void on_closed(void *state) {
    broadcast *self = state;
    director_destroy(self->director);
    free(self);
}

static void on_game_opened(void *state, const tournament_game *game) {
    const broadcast *self = state;
    director_add_game(self->director, (camera_setup){.game = game->number,
                                                     .live = game->feeds[AUDIENCE_CASTER],
                                                     .delayed = game->feeds[AUDIENCE_PUBLIC],
                                                     .delay_ms = tournament_delay_ms(self->event)});
}

static void on_game_closed(void *state, const tournament_game *game) {
    director_remove_game(((const broadcast *)state)->director, game->number);
}

/* There is one broadcast, and it is delayed for casters too. */
static feed *find_feed(void *state, const char *name, tournament_audience audience) {
    (void)audience;
    return strcmp(name, "stream") == 0 ? director_feed(((const broadcast *)state)->director) : NULL;
}

tournament_observer broadcasts_observer(scheduler *clock) {
    return (tournament_observer){.opened = on_opened,
                                 .closed = on_closed,
                                 .game_opened = on_game_opened,
                                 .game_closed = on_game_closed,
                                 .find_feed = find_feed,
                                 .context = clock};
}

static cc_status admit_caster(const tournaments *all, const api_call *call, broadcast **out,
                              cc_error *err) {
    tournament *event;
    cc_status status = tournaments_require(all, call, &event, err);
    if (status)
        return status;
    if (!tournament_is_caster(event, call->request->token))
        return cc_fail(err, CC_FORBIDDEN, "this needs a caster's token");
    *out = tournament_observer_state(event);
    return *out ? CC_OK : cc_out_of_memory(err);
}

static cc_status read_cue(const cJSON *body, director_cue *cue, cc_error *err) {
    int kind = -1;
    cc_status status = json_choice(body, "shot", SHOT_NAMES, &kind, err);
    *cue = (director_cue){.automatic = kind < 0};
    if (status || cue->automatic)
        return status;
    cue->shot.kind = (cc_shot_kind)kind;
    if (kind == CC_SHOT_BRACKET)
        return CC_OK;
    status = json_require(body, "game", err);
    return status ? status : json_int(body, "game", 1, INT_MAX, &cue->shot.game, err);
}

static cc_status get_director(void *context, api_call *call, cc_error *err) {
    broadcast *self = NULL;
    cc_status status = admit_caster(context, call, &self, err);
    if (self)
        call->answer = director_json(self->director);
    return status;
}

static cc_status post_cue(void *context, api_call *call, cc_error *err) {
    broadcast *self = NULL;
    cc_status status = admit_caster(context, call, &self, err);
    if (!self)
        return status;
    director_cue cue;
    bool at_once = false;
    status = read_cue(call->body, &cue, err);
    if (!status)
        status = json_bool(call->body, "at_once", &at_once, err);
    if (!status)
        status = director_give_cue(self->director, cue,
                                   at_once ? 0 : tournament_delay_ms(self->event), err);
    if (!status)
        call->answer = director_json(self->director);
    return status;
}

const api_route BROADCAST_ROUTES[] = {
    {.method = "GET", .pattern = "/api/tournaments/*/director", .handle = get_director},
    {.method = "POST", .pattern = "/api/tournaments/*/director", .handle = post_cue},
    {0},
};
