/* For someone who waits in quick match: company in another room, or rivals to play meanwhile. */
#include <string.h>

#include "core/cave/limits.h"
#include "server/api/handlers.h"
#include "server/api/rooms.h"
#include "server/base/json.h"
#include "server/room/modes/rivals.h"
#include "server/store/boards/ratings.h"
#include "server/store/boards/recordings.h"

enum { MEDIUM_BOTS_FROM_RATING = 1520, HARD_BOTS_FROM_RATING = 1850, SEATS_WITH_BOTS = 3 };

typedef struct {
    const room_mode *mode; /* in which they wait */
    int level;
    double rating;
    recordings found;
    recorded_race race;
} pending_rivals;

cc_status post_find_company(api_call *call, cc_error *err) {
    room *waiting = directory_find(call->services->rooms, call->parameters[0]);
    if (!waiting || !room_has_seat_for(waiting, &call->who))
        return cc_fail(err, CC_NOT_FOUND, "you have no seat in such a room");
    call->answer = room_listing(
        directory_find_company(call->services->rooms, waiting, &call->who, call->request->address));
    return CC_OK;
}

static cc_status find_rivals(database *db, api_call *call, cc_error *err) {
    pending_rivals *self = call->state;
    cc_status status =
        ratings_read(db, call->who.id, strcmp(self->mode->name, "versus") == 0 ? "versus" : "race",
                     &self->rating, err);
    if (status || strcmp(self->mode->name, "race") != 0)
        return status;
    status = recordings_find(db, call->who.id, self->level, &self->found, err);
    return status ? status : recorded_race_choose(&self->found, &self->race, err);
}

/* Borrows the moves. The players' ids stay behind: this is not their game. */
static game_script script_of(const recorded_race *race, int level) {
    game_script script = {.rules = cc_mode_find("race"),
                          .level = level,
                          .seed = race->seed,
                          .seat_count = 1 + race->count};
    for (int i = 0; i < race->count; i++) {
        const recording *run = race->rivals[i];
        player *who = &script.lineup[1 + i];
        script.moves[1 + i] = run->file.moves[run->seat];
        const match_entrant *runner = &run->file.entrants[run->seat];
        who->bot = BOT_REPLAY;
        text_copy(who->miner, sizeof who->miner, runner->miner);
        text_copy(who->name, sizeof who->name, runner->name);
    }
    return script;
}

static cc_status open_with_recordings(api_call *call, room_options options, cc_error *err) {
    const pending_rivals *self = call->state;
    game_script script = script_of(&self->race, self->level);
    options.cave = &self->found.runs[0].file.cave.ref;
    options.capacity = script.seat_count;
    options.details = &(rivals_details){.recordings = &script};
    return api_open_room(call, options, err);
}

static cc_status open_with_bots(api_call *call, room_options options, cc_error *err) {
    const pending_rivals *self = call->state;
    const catalog_set *set;
    cave_ref cave;
    cc_status status = catalog_require(call->services->catalog, self->mode->default_set, &set, err);
    if (!status)
        status =
            catalog_pick_in(set, 1 + (int)(secret_seed() % (uint32_t)set->cave_count), &cave, err);
    if (status)
        return status;
    options.cave = &cave;
    options.capacity = SEATS_WITH_BOTS;
    options.details =
        &(rivals_details){.bot_strength = self->rating >= HARD_BOTS_FROM_RATING     ? CC_BOT_HARD
                                          : self->rating >= MEDIUM_BOTS_FROM_RATING ? CC_BOT_MEDIUM
                                                                                    : CC_BOT_EASY};
    return api_open_room(call, options, err);
}

static cc_status open_rivals_room(api_call *call, cc_error *err) {
    const pending_rivals *self = call->state;
    if (api_check_wanted(call, err))
        return CC_IO;
    room_options options = {
        .mode = rivals_mode(self->mode->name), .level = self->level, .unranked = true};
    return self->race.count ? open_with_recordings(call, options, err)
                            : open_with_bots(call, options, err);
}

/* Bots need no store, so they stand in for what it could not give. */
static void on_searched(void *context, cc_status status, const cc_error *err) {
    (void)status;
    api_resume(context, CC_OK, err);
}

static cc_status search_unless_abandoned(database *db, void *context, cc_error *err) {
    return api_check_wanted(context, NULL) ? CC_OK : find_rivals(db, context, err);
}

static void search(api_call *call) {
    store_submit(call->services->store, STORE_HEAVY,
                 (store_job){search_unless_abandoned, on_searched, call});
}

static void release(void *state) {
    recordings_free(&((pending_rivals *)state)->found);
}

cc_status post_rivals(api_call *call, cc_error *err) {
    pending_rivals *self = api_keep(call, sizeof *self, release);
    if (!self)
        return cc_out_of_memory(err);
    const char *name = "race";
    self->level = 1;
    if (json_string(call->body, "mode", &name, err) ||
        json_int(call->body, "level", 1, CC_LEVELS, &self->level, err))
        return CC_INVALID;
    if (!rivals_mode(name))
        return cc_fail(err, CC_INVALID, "\"mode\" must be race, coop or versus");
    self->mode = room_mode_find(name);
    return api_wait(call, search, open_rivals_room);
}
