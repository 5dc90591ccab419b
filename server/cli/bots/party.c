#include "server/cli/bots/party.h"

#include <stdio.h>
#include <string.h>

#include "server/base/secret.h"
#include "server/cli/bots/modes.h"

typedef struct {
    bots_run *run;
    int *parties_left; /* shared by all of the run's parties */
    int size;
    char tokens[CC_MAX_PLAYERS][BOT_TOKEN_SIZE];
    seated_bot *bots[CC_MAX_PLAYERS];
    bool said_ready[CC_MAX_PLAYERS]; /* and the room does not show it yet */
    int round;                       /* the one they play, or 0 until it begins */
    cJSON *ended_room;               /* with `standings`, as they stood when that round ended */
    cJSON *standings;
} party;

static void start_party(bots_run *run, int *parties_left);

static const cJSON *field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void print_result(const party *self, const cJSON *match) {
    const cJSON *room = self->ended_room, *standing;
    printf("%s in room %s", answer_text(room, "mode"), answer_text(room, "id"));
    if (cJSON_IsObject(field(room, "cave")))
        printf(", \"%s\"", answer_text(field(room, "cave"), "name"));
    printf(": ");
    if (strcmp(answer_text(match, "saved"), "yes") == 0)
        printf("saved as match %s\n", answer_text(match, "id"));
    else
        printf("not saved: %s\n", answer_text(match, "error"));
    cJSON_ArrayForEach(standing, field(self->standings, "items")) {
        printf("  %d. %-20s %-8s %6.1f s %6d points\n", answer_number(standing, "rank"),
               answer_text(standing, "name"), answer_text(standing, "status"),
               answer_number(standing, "time_ms") / 1000.0, answer_number(standing, "score"));
    }
    const char *warning = cJSON_GetStringValue(field(field(room, "cave"), "bot_warning"));
    if (warning)
        printf("  %s\n", warning);
    fflush(stdout);
}

static void disband(party *self) {
    bots_run *run = self->run;
    for (int i = 0; i < self->size; i++)
        seated_bot_leave(self->bots[i]);
    if (bots_run_options(run)->seconds > 0)
        start_party(run, self->parties_left);
    else if (--*self->parties_left == 0)
        bots_run_finish(run);
    bots_run_free(self);
}

/* One bot's view is enough for the whole party. */
static void follow_game(party *self, seated_bot *bot, const cJSON *room) {
    bool playing = strcmp(answer_text(room, "phase"), "playing") == 0;
    int round = answer_number(room, "round");
    if (!self->round && playing)
        self->round = round;
    if (!self->round || (playing && round == self->round))
        return;
    if (!self->ended_room) {
        self->ended_room = cJSON_Duplicate(room, true);
        self->standings = seated_bot_document(bot, "standings");
    }
    if (strcmp(answer_text(field(room, "match"), "saved"), "pending") == 0)
        return;
    if (bots_run_options(self->run)->mode->sees_result_out &&
        strcmp(answer_text(room, "phase"), "result") == 0)
        return;
    print_result(self, field(room, "match"));
    disband(self);
}

/* Not before all are seated, or the first two would start without the rest. The owner's choice of
 * another cave asks everyone again. */
static void get_ready(party *self) {
    for (int i = 0; i < self->size; i++)
        if (!self->bots[i] || !seated_bot_seat(self->bots[i]))
            return;
    for (int i = 0; i < self->size; i++) {
        bool ready = cJSON_IsTrue(field(seated_bot_seat(self->bots[i]), "ready"));
        if (!ready && !self->said_ready[i])
            seated_bot_send(self->bots[i], "ready", NULL);
        self->said_ready[i] = !ready;
    }
}

static void on_room(void *context, seated_bot *bot, const cJSON *room) {
    party *self = context;
    const bots_mode *mode = bots_run_options(self->run)->mode;
    if (strcmp(answer_text(room, "mode"), mode->name) != 0) {
        bots_run_fail(self->run, "that room's mode is %s, not %s", answer_text(room, "mode"),
                      mode->name);
        return;
    }
    if (!self->round && !mode->one_to_a_room)
        get_ready(self);
    if (bot == self->bots[0])
        follow_game(self, bot, room);
}

static void take_seats(party *self, const char *room_id) {
    for (int i = 0; i < self->size; i++) {
        char name[sizeof "Bot A"];
        snprintf(name, sizeof name, "Bot %c", 'A' + i);
        seated_bot_config config = {.room_id = room_id,
                                    .token = self->tokens[i],
                                    .name = name,
                                    .brain = bots_run_options(self->run)->mode->brain,
                                    .on_room = on_room,
                                    .context = self};
        self->bots[i] = seated_bot_join(self->run, &config);
    }
}

static void on_opened(void *context, const cJSON *room) {
    take_seats(context, answer_text(room, "id"));
}

static void open_room(party *self) {
    const bots_options *options = bots_run_options(self->run);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "mode", options->mode->name);
    cJSON_AddNumberToObject(body, "capacity", self->size);
    if (options->set)
        cJSON_AddStringToObject(body, "set", options->set);
    if (options->cave)
        cJSON_AddNumberToObject(body, "cave", options->cave);
    if (options->level)
        cJSON_AddNumberToObject(body, "level", options->level);
    bots_run_call(self->run, "api/rooms", self->tokens[0], body, on_opened, self);
}

static void release(void *memory) {
    party *self = memory;
    cJSON_Delete(self->ended_room);
    cJSON_Delete(self->standings);
}

static void start_party(bots_run *run, int *parties_left) {
    const bots_options *options = bots_run_options(run);
    party *self = bots_run_alloc(run, sizeof *self, release);
    if (!self)
        return;
    self->run = run;
    self->parties_left = parties_left;
    self->size = options->mode->one_to_a_room ? 1 : options->players;
    for (int i = 0; i < self->size; i++)
        secret_id(self->tokens[i], sizeof self->tokens[i]);
    if (options->room)
        take_seats(self, options->room);
    else
        open_room(self);
}

void parties_start(bots_run *run) {
    const bots_options *options = bots_run_options(run);
    int *parties_left = bots_run_alloc(run, sizeof *parties_left, NULL);
    if (!parties_left)
        return;
    *parties_left = options->rooms * (options->mode->one_to_a_room ? options->players : 1);
    for (int i = 0; i < *parties_left; i++)
        start_party(run, parties_left);
}
