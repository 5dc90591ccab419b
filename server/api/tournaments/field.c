/* The organiser's routes for bots and seeding. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/bot/bot.h"
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/store/boards/ratings.h"

enum { REHEARSAL_SIZE = 8 };

cc_status post_bots(api_call *call, cc_error *err) {
    tournament *event = call->event;
    int wanted = REHEARSAL_SIZE;
    if (json_int(call->body, "players", 2, settings_entrant_limit(&event->state.settings), &wanted,
                 err))
        return CC_INVALID;
    if (wanted <= event->state.entrant_count)
        return cc_fail(err, CC_CONFLICT, "there are already %d entrants",
                       event->state.entrant_count);
    cJSON *entry = entry_create("enter");
    for (int count = event->state.entrant_count, number = 1; count < wanted; number++) {
        player who = {.bot = BOT_HARD - (number - 1) % CC_BOT_STRENGTH_COUNT};
        snprintf(who.name, sizeof who.name, "Bot %d", number);
        if (ledger_has_name(&event->state, who.name))
            continue;
        entry_add_entrant(entry, &who);
        count++;
    }
    return record_for_organiser(call, entry, err);
}

/* Entrants with a number to sort them by, which may have to come from the store. */
typedef struct {
    int id, place;
    char player_id[PLAYER_ID_SIZE];
    double merit;
} candidate;

typedef struct {
    const char *mode;
    int count;
    candidate field[CC_MAX_ENTRANTS];
} seeding;

static int by_merit(const void *one, const void *other) {
    const candidate *a = one, *b = other;
    return a->merit > b->merit ? -1 : a->merit < b->merit ? 1 : a->place - b->place;
}

static cc_status record_order(api_call *call, const char *by, cJSON *order, cc_error *err) {
    cJSON *entry = entry_create("seeding");
    cJSON_AddStringToObject(entry, "by", by);
    cJSON_AddItemToObject(entry, "order", order);
    return record_for_organiser(call, entry, err);
}

static cJSON *sorted_ids(seeding *self) {
    qsort(self->field, (size_t)self->count, sizeof *self->field, by_merit);
    cJSON *order = cJSON_CreateArray();
    for (int i = 0; i < self->count; i++)
        cJSON_AddItemToArray(order, cJSON_CreateNumber(self->field[i].id));
    return order;
}

static cc_status read_ratings(database *db, api_call *call, cc_error *err) {
    seeding *draw = call->state;
    cc_status status = CC_OK;
    for (candidate *each = draw->field; !status && each < draw->field + draw->count; each++) {
        status = ratings_read(db, each->player_id, draw->mode, &each->merit, err);
        if (!status && each->merit == GLICKO_START_RATING) /* unrated in this mode */
            status = ratings_read(db, each->player_id, "race", &each->merit, err);
    }
    return status;
}

static cc_status record_by_rating(api_call *call, cc_error *err) {
    return record_order(call, "rating", cJSON_DetachItemFromObject(call->answer, "order"), err);
}

/* The ledger refuses the order if the field has changed in the meantime. */
static cc_status sort_by_rating(api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "order", sorted_ids(call->state));
    return await_turn(call, record_by_rating, err);
}

cc_status post_seeding(api_call *call, cc_error *err) {
    enum { BY_HAND, BY_RANDOM, BY_RATING };
    static const char *const WAYS[] = {"hand", "random", "rating", NULL};
    tournament *event = call->event;
    int by = BY_HAND;
    if (json_choice(call->body, "by", WAYS, &by, err))
        return CC_INVALID;
    seeding *draw = api_keep(call, sizeof *draw, NULL);
    if (!draw)
        return cc_out_of_memory(err);
    draw->mode = event->state.settings.mode->name;
    draw->count = event->state.entrant_count;
    for (int place = 0; place < draw->count; place++) {
        const entrant *each = &event->state.entrants[place];
        draw->field[place] = (candidate){.id = each->id, .place = place, .merit = secret_seed()};
        text_copy(draw->field[place].player_id, PLAYER_ID_SIZE, each->who.id);
    }
    if (by == BY_RATING)
        return api_ask_store(call, STORE_READ, read_ratings, sort_by_rating);
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(call->body, "order");
    return record_order(call, WAYS[by],
                        by == BY_HAND ? cJSON_Duplicate(given, true) : sorted_ids(draw), err);
}
