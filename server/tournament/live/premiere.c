#include "server/tournament/live/premiere.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/room/modes/airing.h"
#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/qualifier.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/referee.h"

/* The match files of the cave on air. It owns all it needs, since the tournament may leave memory
 * while the store has it. */
typedef struct heat_reading {
    tournament *event; /* NULL once that has gone */
    char id[TOURNAMENT_ID_SIZE];
    bool done;
    cc_status status;
    cc_error err;
    int count;
    struct {
        cc_try run;
        match_file file;
    } runs[];
} heat_reading;

static void reading_destroy(heat_reading *self) {
    for (int i = 0; i < self->count; i++)
        match_file_free(&self->runs[i].file);
    free(self);
}

static cc_status take_file(void *context, cJSON *entry, stored_entry line, cc_error *err) {
    heat_reading *self = context;
    double number = *line.file ? json_number(entry, "try") : 0;
    cJSON_Delete(entry);
    for (int i = 0; i < self->count; i++)
        if (self->runs[i].run.id == number)
            return match_file_read(&self->runs[i].file, text_span(line.file), err);
    return CC_OK;
}

static cc_status read_files(database *db, void *context, cc_error *err) {
    heat_reading *self = context;
    log_marks marks;
    cc_status status = tournament_read_marks(db, self->id, &marks, err);
    if (!status)
        status = tournament_read_log(db, self->id,
                                     (log_reader){0, marks.count, true, take_file, self}, err);
    for (int i = 0; !status && i < self->count; i++)
        if (!self->runs[i].file.cave.owned)
            status = cc_fail(err, CC_IO, "try %d has lost its match file", self->runs[i].run.id);
    return status;
}

static void on_files_read(void *context, cc_status status, const cc_error *err) {
    heat_reading *self = context;
    if (!self->event) {
        reading_destroy(self);
        return;
    }
    self->done = true;
    self->status = status;
    if (status)
        self->err = *err;
    tournament_wake(self->event);
}

static cc_status begin_reading(tournament *event, cc_error *err) {
    const cc_try *runs[CC_MAX_ENTRANTS];
    int count = qualifier_runs_on_air(event->state.qualifier, runs);
    heat_reading *self = calloc(1, sizeof *self + (size_t)count * sizeof *self->runs);
    if (!self)
        return cc_out_of_memory(err);
    self->event = event;
    self->count = count;
    text_copy(self->id, sizeof self->id, event->id);
    for (int i = 0; i < count; i++)
        self->runs[i].run = *runs[i];
    event->window.reading = self;
    store_submit(event->config->store, STORE_READ, (store_job){read_files, on_files_read, self});
    return CC_OK;
}

void premiere_stop(tournament *event) {
    heat_reading *reading = event->window.reading;
    event->window.reading = NULL;
    if (reading && reading->done)
        reading_destroy(reading);
    else if (reading)
        reading->event = NULL;
}

static void describe(void *context, cJSON *document) {
    const live_game *live = context;
    const ledger *state = &live->event->state;
    cJSON *json = referee_describe_game(live, document);
    cJSON *aired = cJSON_AddObjectToObject(json, "aired");
    cJSON_AddNumberToObject(aired, "cave", state->qualifier->aired + 1);
    cJSON_AddNumberToObject(aired, "caves", state->qualifier->cave_count);
    cJSON_AddNumberToObject(aired, "heat", live->shown.number - state->qualifier->first_heat + 1);
}

static int earliest_first(const void *one, const void *other) {
    int64_t a = ((const cc_moment *)one)->at_ms, b = ((const cc_moment *)other)->at_ms;
    return (a > b) - (a < b);
}

/* Tells the director how and when each run will end, on the audience's clock. */
static void foretell(live_game *live, const heat_reading *reading, int first, int end) {
    const tournament *event = live->event;
    int64_t start_ms = scheduler_now_ms(event->config->host->clock) + tournament_delay_ms(event) +
                       (int64_t)event->state.settings.countdown_s * 1000;
    tournament_game *shown = &live->shown;
    for (int i = first; i < end; i++) {
        const cc_try *run = &reading->runs[i].run;
        shown->future[shown->future_count++] =
            (cc_moment){run->cleared ? CC_MOMENT_FINISH : CC_MOMENT_DEATH, start_ms + run->time_ms};
    }
    qsort(shown->future, (size_t)shown->future_count, sizeof *shown->future, earliest_first);
}

/* It borrows the moves. */
static game_script script_of(const ledger *state, const heat_reading *reading, int first, int end) {
    const cc_match_setup *setup = &reading->runs[first].file.setup;
    game_script script = {.rules = &CC_SIDE_BY_SIDE,
                          .rules_version = setup->rules_version,
                          .level = setup->level,
                          .seed = setup->seed,
                          .seat_count = end - first};
    for (int i = first; i < end; i++) {
        const match_file *file = &reading->runs[i].file;
        player *who = &script.lineup[i - first];
        *who = state->entrants[reading->runs[i].run.player].who;
        text_copy(who->miner, sizeof who->miner, file->entrants[0].miner);
        script.moves[i - first] = file->moves[0];
    }
    return script;
}

static cc_status open_heat(tournament *event, const heat_reading *reading, int heat,
                           cc_error *err) {
    int first = cc_airing_heat_start(reading->count, heat);
    int end = cc_airing_heat_start(reading->count, heat + 1);
    live_game *live = calloc(1, sizeof *live);
    if (!live)
        return cc_out_of_memory(err);
    live->event = event;
    live->shown.number = event->state.qualifier->first_heat + heat;
    game_feed_id(event->id, live->shown.number, live->shown.feed_id);
    referee_assign(live);
    live->referee.describe = describe;
    for (int i = first; i < end; i++)
        live->shown.entrants[live->shown.player_count++] =
            event->state.entrants[reading->runs[i].run.player].id;
    foretell(live, reading, first, end);
    game_script script = script_of(&event->state, reading, first, end);
    room_options options = {.mode = &AIRING_MODE,
                            .visibility = ROOM_HIDDEN,
                            .cave = &reading->runs[first].file.cave.ref,
                            .level = script.level,
                            .details = &(airing_details){&live->referee, &script}};
    return games_open_unlogged(live, &options, err);
}

static cc_status open_heats(tournament *event, cc_error *err) {
    const heat_reading *reading = event->window.reading;
    int first_heat = event->state.qualifier->first_heat;
    cc_status status = reading->status;
    *err = reading->err;
    for (int heat = 0; !status && heat < cc_airing_heat_count(reading->count); heat++)
        if (!games_find(event, first_heat + heat))
            status = open_heat(event, reading, heat, err);
    premiere_stop(event);
    if (!status)
        event->window.heats_opened = first_heat;
    return status;
}

static cc_status record_about_cave(tournament *event, const char *type, cc_error *err) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "cave", event->state.qualifier->aired + 1);
    return tournament_record(event, entry, err);
}

/* A cave counts as aired only once the public has seen its heats end, so that a restart within the
 * delay cannot lose them. */
cc_status premiere_air(tournament *event, cc_error *err) {
    const qualifier *window = event->state.qualifier;
    const live_window *self = &event->window;
    if (!window->first_heat)
        return record_about_cave(event, "airing", err);
    if (!window->on_air || self->heats_opened == window->first_heat)
        return TAILQ_EMPTY(&event->games) ? record_about_cave(event, "aired", err) : CC_OK;
    if (self->reading)
        return self->reading->done ? open_heats(event, err) : CC_OK;
    return event->log.saved == event->log.count ? begin_reading(event, err) : CC_OK;
}
