#include "server/cli/bots/tournament.h"

#include <stdio.h>
#include <string.h>

#include "core/tournament/bracket.h"
#include "server/base/json.h"
#include "server/base/secret.h"

enum { POLL_MS = 250, POLL_MS_PER_BOT = 2, QUALIFIER_S = 15, ID_SIZE = 33, PATH_SIZE = 96 };

typedef struct rehearsal rehearsal;

typedef struct {
    rehearsal *event;
    char token[BOT_TOKEN_SIZE], name[sizeof "Bot 2147483647"];
    int last_game; /* the latest that it joined */
    wakeup poll;
} contestant;

struct rehearsal {
    bots_run *run;
    char id[ID_SIZE];
    int entered, still_in;
    wakeup poll;
    contestant field[CC_MAX_ENTRANTS];
};

static void call(rehearsal *self, const char *rest, const char *token, cJSON *body,
                 void (*on_answer)(void *context, const cJSON *answer), void *context) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "api/tournaments/%s%s", self->id, rest);
    bots_run_call(self->run, path, token, body, on_answer, context);
}

/* A large field asks less often, down to a browser's once a second. */
static int poll_ms(const rehearsal *self) {
    return self->entered * POLL_MS_PER_BOT > POLL_MS ? self->entered * POLL_MS_PER_BOT : POLL_MS;
}

static void on_state(void *context, const cJSON *state) {
    rehearsal *self = context;
    if (strcmp(answer_text(state, "state"), "finished") != 0) {
        wakeup_in(&self->poll, POLL_MS);
        return;
    }
    printf("tournament %s has finished\n", self->id);
    const cJSON *row;
    cJSON_ArrayForEach(row, cJSON_GetObjectItemCaseSensitive(state, "standings")) {
        printf("  %3d. %-20s %d won, %d lost\n", answer_number(row, "rank"),
               answer_text(row, "name"), answer_number(row, "wins"), answer_number(row, "losses"));
    }
    bots_run_finish(self->run);
}

static void ask_state(void *context) {
    call(context, "", NULL, NULL, on_state, context);
}

static void on_room(void *context, seated_bot *bot, const cJSON *room) {
    contestant *self = context;
    if (strcmp(answer_text(room, "phase"), "result") != 0)
        return;
    seated_bot_leave(bot);
    wakeup_in(&self->poll, 0);
}

static void on_room_closed(void *context, int close_code) {
    contestant *self = context;
    (void)close_code;
    self->last_game = 0; /* if it was only the connection, the game is still there */
    wakeup_in(&self->poll, POLL_MS);
}

static void on_position(void *context, const cJSON *position);

/* Each cave of a qualifier is played once. */
static bool wants_a_try(const cJSON *position) {
    const cJSON *window = cJSON_GetObjectItemCaseSensitive(position, "qualifier");
    const cJSON *next = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(window, "caves"),
                                           answer_number(window, "next_cave") - 1);
    return cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(window, "can_try")) &&
           answer_number(next, "tries_used") == 0;
}

/* If the window has just ended, the refusal reads as a position with nothing to do. */
static void ask_for_a_try(contestant *self) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "api/tournaments/%s/me/try", self->event->id);
    bots_run_try(self->event->run, path, self->token, cJSON_CreateObject(), on_position, self);
}

static void on_position(void *context, const cJSON *position) {
    contestant *self = context;
    const cJSON *game = cJSON_GetObjectItemCaseSensitive(position, "game");
    if (cJSON_IsNull(cJSON_GetObjectItemCaseSensitive(position, "entrant"))) {
        bots_run_fail(self->event->run, "%s is no longer entered in the tournament", self->name);
    } else if (answer_number(position, "rank") > 0) {
        if (--self->event->still_in == 0)
            ask_state(self->event);
    } else if (answer_number(game, "game") > self->last_game) {
        self->last_game = answer_number(game, "game");
        seated_bot_join(self->event->run, &(seated_bot_config){.room_id = answer_text(game, "room"),
                                                               .token = self->token,
                                                               .name = self->name,
                                                               .brain = &CAVE_BRAIN,
                                                               .on_room = on_room,
                                                               .on_closed = on_room_closed,
                                                               .survives_drops = true,
                                                               .context = self});
    } else if (wants_a_try(position)) {
        ask_for_a_try(self);
    } else {
        wakeup_in(&self->poll, poll_ms(self->event));
    }
}

static void ask_position(void *context) {
    contestant *self = context;
    call(self->event, "/me", self->token, NULL, on_position, self);
}

static void on_started(void *context, const cJSON *state) {
    rehearsal *self = context;
    (void)state;
    self->still_in = self->entered;
    for (int i = 0; i < self->entered; i++)
        wakeup_in(&self->field[i].poll, poll_ms(self) * i / self->entered);
}

/* One at a time, so that Bot 1 is the first seed. */
static void enter_next(void *context, const cJSON *answer) {
    rehearsal *self = context;
    const bots_options *options = bots_run_options(self->run);
    cJSON *body = cJSON_CreateObject();
    (void)answer;
    if (self->entered == options->players) {
        call(self, "/start", options->admin_token, body, on_started, self);
        return;
    }
    contestant *next = &self->field[self->entered++];
    next->event = self;
    secret_id(next->token, sizeof next->token);
    snprintf(next->name, sizeof next->name, "Bot %d", self->entered);
    wakeup_init(&next->poll, bots_run_clock(self->run), ask_position, next);
    cJSON_AddStringToObject(body, "name", next->name);
    cJSON_AddTrueToObject(body, "bot");
    call(self, "/me", next->token, body, enter_next, self);
}

static void on_created(void *context, const cJSON *state) {
    rehearsal *self = context;
    snprintf(self->id, sizeof self->id, "%s", answer_text(state, "id"));
    printf("tournament %s is open\n", self->id);
    fflush(stdout);
    enter_next(self, NULL);
}

static void release(void *memory) {
    rehearsal *self = memory;
    wakeup_cancel(&self->poll);
    for (int i = 0; i < self->entered; i++)
        wakeup_cancel(&self->field[i].poll);
}

static cJSON *settings_for(const bots_options *options, bool is_cup) {
    cJSON *settings = cJSON_CreateObject();
    cJSON_AddStringToObject(settings, "name", "Bots' rehearsal");
    cJSON_AddNumberToObject(settings, "countdown_s", 1);
    cJSON_AddNumberToObject(settings, "rest_s", 1);
    cJSON_AddNumberToObject(settings, "sign_ups_per_address", options->players);
    if (is_cup) {
        cJSON_AddStringToObject(settings, "format", "cup");
        cJSON_AddNumberToObject(settings, "qualifier_s", QUALIFIER_S);
        cJSON_AddNumberToObject(settings, "qualifier_tries", 1);
        cJSON_AddNumberToObject(settings, "heat_games", 1);
        cJSON_AddNumberToObject(settings, "final_games", 2);
    }
    if (options->level)
        cJSON_AddNumberToObject(settings, "level", options->level);
    if (options->set || options->cave) {
        cJSON *cave = json_append_object(cJSON_AddArrayToObject(settings, "caves"));
        cJSON_AddStringToObject(cave, "set", options->set ? options->set : "races");
        if (options->cave)
            cJSON_AddNumberToObject(cave, "cave", options->cave);
    }
    return settings;
}

static void start(bots_run *run, bool is_cup) {
    const bots_options *options = bots_run_options(run);
    if (options->room || options->rooms > 1 || options->seconds) {
        bots_run_fail(run, "--room, --rooms and --seconds do not go with a tournament");
        return;
    }
    rehearsal *self = bots_run_alloc(run, sizeof *self, release);
    if (!self)
        return;
    self->run = run;
    wakeup_init(&self->poll, bots_run_clock(run), ask_state, self);
    bots_run_call(run, "api/tournaments", options->admin_token, settings_for(options, is_cup),
                  on_created, self);
}

static void start_tournament(bots_run *run) {
    start(run, false);
}

static void start_cup(bots_run *run) {
    start(run, true);
}

const bots_mode CUP_BOTS = {
    .name = "cup",
    .min_players = 2,
    .max_players = CC_MAX_ENTRANTS,
    .needs_admin_token = true,
    .start = start_cup,
};

const bots_mode TOURNAMENT_BOTS = {
    .name = "tournament",
    .min_players = 2,
    .max_players = CC_MAX_DUELLISTS,
    .needs_admin_token = true,
    .start = start_tournament,
};
