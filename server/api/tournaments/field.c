/* The organiser's routes for filling and seeding the field. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/bot/bot.h"
#include "server/base/json.h"
#include "server/store/tournaments.h"
#include "server/tournament/ledger/roster.h"
#include "server/api/tournaments/answers.h"

enum { REHEARSAL_SIZE = 8, STARTING_RATING = 1500 };

/* A pasted list on its way to being an entry and an answer. */
typedef struct {
    const ledger *state;
    cJSON *entry, *added, *skipped;
} intake;

static void skip_line(void *context, int line, const char *text, const char *why) {
    cJSON *json = json_append_object(((intake *)context)->skipped);
    cJSON_AddNumberToObject(json, "line", line);
    cJSON_AddStringToObject(json, "text", text);
    cJSON_AddStringToObject(json, "why", why);
}

static void take_name(void *context, int line, const char *name) {
    intake *self = context;
    if (ledger_has_name(self->state, name)) {
        skip_line(self, line, name, "already entered");
        return;
    }
    player who = {0};
    char token[ISSUED_TOKEN_SIZE];
    text_copy(who.name, sizeof who.name, name);
    issue_token(&who, token);
    entry_add_entrant(self->entry, &who);
    cJSON *json = json_append_object(self->added);
    cJSON_AddNumberToObject(json, "entrant",
                            self->state->last_entrant_id + cJSON_GetArraySize(self->added));
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "token", token);
}

static cc_status enter_names(void *context, api_call *call, cc_error *err) {
    tournament *event;
    const char *names = "";
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    if (json_require(call->body, "names", err) || json_string(call->body, "names", &names, err))
        return CC_INVALID;
    cJSON *extra = cJSON_CreateObject();
    intake list = {.state = &event->state, .entry = entry_create("enter")};
    list.added = cJSON_AddArrayToObject(extra, "added");
    list.skipped = cJSON_AddArrayToObject(extra, "skipped");
    cJSON_AddArrayToObject(list.entry, "entrants");
    cc_status status = roster_read(names, (roster_listener){take_name, skip_line, &list}, err);
    if (!status)
        return record_for_organiser(context, call, list.entry, extra, err);
    cJSON_Delete(list.entry);
    cJSON_Delete(extra);
    return status;
}

static cc_status enter_bots(void *context, api_call *call, cc_error *err) {
    tournament *event;
    int wanted = REHEARSAL_SIZE;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    if (json_int(call->body, "players", 2, CC_MAX_ENTRANTS, &wanted, err))
        return CC_INVALID;
    if (wanted <= event->state.entrant_count)
        return cc_fail(err, CC_CONFLICT, "there are already %d entrants",
                       event->state.entrant_count);
    cJSON *entry = entry_create("enter");
    for (int count = event->state.entrant_count, number = 1; count < wanted; number++) {
        player who = {.bot =
                          cc_bot_strength_name(CC_BOT_HARD - (number - 1) % CC_BOT_STRENGTH_COUNT)};
        snprintf(who.name, sizeof who.name, "Bot %d", number);
        if (ledger_has_name(&event->state, who.name))
            continue;
        entry_add_entrant(entry, &who);
        count++;
    }
    return record_for_organiser(context, call, entry, NULL, err);
}

/* Entrants with a number to sort them by, which may have to come from the store. */
typedef struct {
    int id, place;
    char player_id[PLAYER_ID_SIZE];
    double merit;
} candidate;

typedef struct {
    tournaments *all;
    api_call call;
    int count;
    candidate field[CC_MAX_ENTRANTS];
} seeding;

static int by_merit(const void *one, const void *other) {
    const candidate *a = one, *b = other;
    return a->merit > b->merit ? -1 : a->merit < b->merit ? 1 : a->place - b->place;
}

static cc_status record_order(void *context, api_call *call, const char *by, cJSON *order,
                              cc_error *err) {
    cJSON *entry = entry_create("seeding");
    cJSON_AddStringToObject(entry, "by", by);
    cJSON_AddItemToObject(entry, "order", order);
    return record_for_organiser(context, call, entry, NULL, err);
}

static cJSON *sorted_ids(seeding *self) {
    qsort(self->field, (size_t)self->count, sizeof *self->field, by_merit);
    cJSON *order = cJSON_CreateArray();
    for (int i = 0; i < self->count; i++)
        cJSON_AddItemToArray(order, cJSON_CreateNumber(self->field[i].id));
    return order;
}

static cc_status read_ratings(database *db, void *context, cc_error *err) {
    seeding *self = context;
    cc_status status = CC_OK;
    for (candidate *each = self->field; !status && each < self->field + self->count; each++) {
        each->merit = STARTING_RATING;
        status = tournament_read_rating(db, each->player_id, &each->merit, err);
    }
    return status;
}

static void on_ratings_read(void *context, cc_status status, const cc_error *why) {
    seeding *self = context;
    cc_error err;
    if (status)
        err = *why;
    else
        status = record_order(self->all, &self->call, "rating", sorted_ids(self), &err);
    if (!self->call.answered)
        api_respond(self->call.request, status, NULL, &err);
    cJSON_Delete((cJSON *)self->call.body);
    free(self);
}

static cc_status seed_by_rating(const seeding *from, api_call *call, cc_error *err) {
    seeding *job = malloc(sizeof *job);
    if (!job)
        return cc_out_of_memory(err);
    *job = *from;
    job->call = *call;
    job->call.body = cJSON_Duplicate(call->body, true);
    call->answered = true;
    store_submit(tournaments_config_of(job->all)->store, STORE_READ,
                 (store_job){read_ratings, on_ratings_read, job});
    return CC_OK;
}

static cc_status seed(void *context, api_call *call, cc_error *err) {
    enum { BY_HAND, BY_RANDOM, BY_RATING };
    static const char *const WAYS[] = {"hand", "random", "rating", NULL};
    tournament *event;
    int by = BY_HAND;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    if (json_choice(call->body, "by", WAYS, &by, err))
        return CC_INVALID;
    seeding draw = {.all = context, .count = event->state.entrant_count};
    for (int place = 0; place < draw.count; place++) {
        const entrant *each = &event->state.entrants[place];
        draw.field[place] = (candidate){.id = each->id, .place = place, .merit = secret_seed()};
        text_copy(draw.field[place].player_id, PLAYER_ID_SIZE, each->who.id);
    }
    if (by == BY_RATING)
        return seed_by_rating(&draw, call, err);
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(call->body, "order");
    return record_order(context, call, WAYS[by],
                        by == BY_HAND ? cJSON_Duplicate(given, true) : sorted_ids(&draw), err);
}

const api_route TOURNAMENT_FIELD_ROUTES[] = {
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/entrants"), enter_names),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/bots"), enter_bots),
    ADMIN_ROUTE("POST", TOURNAMENT_PATH("/seeding"), seed),
    {0},
};
