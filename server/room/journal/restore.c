/* At a start, opens the rooms that were open. All are read, then all replayed, then all opened, so
 * that the time for their players to return does not run meanwhile. */
#include <stdlib.h>
#include <string.h>

#include "server/base/key_tree.h"
#include "server/base/log.h"
#include "server/room/journal/shared.h"
#include "server/store/rooms.h"

/* A tick of an expedition takes about as long as that of a cave with this many cells. */
enum { EXPEDITION_CELLS = 4000 };

typedef struct {
    room_journal *journal;
    stored_room *rooms;
    size_t count;
} start_up;

cc_status stored_room_read(database *db, stored_room *out, cc_error *err) {
    cc_buffer state = {0}, cave = {0};
    cc_status status = room_read(db, out->id, &state, &cave, &out->inputs_included, err);
    if (!status)
        status = snapshot_read(&out->snapshot, cc_buffer_span(&state), cc_buffer_span(&cave), err);
    cc_buffer_free(&state);
    cc_buffer_free(&cave);
    return status;
}

cc_status stored_room_open(room_journal *self, stored_room *stored, room **out, cc_error *err) {
    cc_status status = snapshot_restore(&stored->snapshot, directory_host(self->rooms), out, err);
    return status ? status : directory_adopt(self->rooms, *out, err);
}

void stored_room_give_up(room_journal *self, const char *id, const cc_error *why) {
    log_error("room %s cannot be restored: %s", id, why->message);
    room_journal_forget(self, id);
}

/* One bad room must not keep the others from coming back. */
static cc_status load_room(database *db, start_up *self, const cJSON *listed, cc_error *err) {
    const char *id = listed->child->valuestring;
    if (strlen(id) >= ROOM_ID_SIZE || directory_find(self->journal->rooms, id) ||
        room_journal_has_forgotten(self->journal, id))
        return CC_OK;
    stored_room *stored = &self->rooms[self->count];
    *stored = (stored_room){.can_wait = listed->child->next->valueint};
    text_copy(stored->id, sizeof stored->id, id);
    cc_error why;
    cc_status status = stored_room_read(db, stored, &why);
    if (!status) {
        self->count++;
        return CC_OK;
    }
    snapshot_free(&stored->snapshot);
    if (status == CC_IO || status == CC_NO_MEMORY)
        return cc_fail(err, status, "%s", why.message);
    stored_room_give_up(self->journal, id, &why);
    return CC_OK;
}

static void add_inputs(const start_up *self, int64_t row_number, char *lines) {
    for (char *line; (line = strtok_r(lines, "\n", &lines));) {
        stored_room *stored = bsearch(strsep(&line, " "), self->rooms, self->count,
                                      sizeof *self->rooms, key_tree_compare);
        game_script *played = stored ? stored->snapshot.played : NULL;
        if (!played || !line || row_number <= stored->inputs_included)
            continue;
        long match_seat = strtol(line, &line, 10);
        if (match_seat < 0 || match_seat >= played->seat_count ||
            cc_moves_parse_aimed(&played->moves[match_seat], line, NULL))
            stored->inputs_included = INT64_MAX;
    }
}

/* Any game may have had inputs in a damaged row, so each goes on from before it. */
static void skip_inputs_from(const start_up *self, int64_t row_number) {
    log_error("some stored inputs are damaged; games go on from before them");
    for (size_t i = 0; i < self->count; i++)
        if (row_number > self->rooms[i].inputs_included)
            self->rooms[i].inputs_included = INT64_MAX;
}

static cc_status load_inputs(database *db, const start_up *self, cc_error *err) {
    qsort(self->rooms, self->count, sizeof *self->rooms, key_tree_compare);
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rooms_read_inputs(db, rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next) {
        int64_t number = (int64_t)row->child->valuedouble;
        char *lines = cJSON_GetStringValue(row->child->next);
        if (lines)
            add_inputs(self, number, lines);
        else
            skip_inputs_from(self, number);
    }
    cJSON_Delete(rows);
    return status;
}

static cc_status load_rooms(database *db, void *context, cc_error *err) {
    start_up *self = context;
    cJSON *list = cJSON_CreateArray();
    cc_status status = rooms_list_open(db, list, err);
    self->rooms = calloc((size_t)cJSON_GetArraySize(list) + 1, sizeof *self->rooms);
    if (!self->rooms)
        status = cc_out_of_memory(err);
    for (const cJSON *each = cJSON_GetArrayItem(list, 0); !status && each; each = each->next)
        status = load_room(db, self, each, err);
    cJSON_Delete(list);
    return status ? status : load_inputs(db, self, err);
}

static int64_t estimated_work(const room_snapshot *snapshot) {
    const cc_cave *cave = snapshot->cave.owned;
    int64_t ticks = 0;
    for (int i = 0; snapshot->played && i < snapshot->played->seat_count; i++)
        ticks += snapshot->played->moves[i].ticks;
    return ticks * (cave ? cave->width * cave->height : EXPEDITION_CELLS);
}

static int cheapest_first(const void *a, const void *b) {
    int64_t first = estimated_work(&((const stored_room *)a)->snapshot);
    int64_t second = estimated_work(&((const stored_room *)b)->snapshot);
    return (first > second) - (first < second);
}

static bool may_be_costly(const room_snapshot *snapshot) {
    cave_origin origin = snapshot->cave.ref.origin;
    return snapshot->state.visibility != ROOM_HIDDEN &&
           (snapshot->mode->caveless || origin == CAVE_PUBLISHED || origin == CAVE_DRAFT);
}

static cc_status write_parked(database *db, void *context, cc_error *err) {
    const start_up *self = context;
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < self->count; i++) {
        room_snapshot *snapshot = &self->rooms[i].snapshot;
        if (!snapshot->mode)
            continue;
        cc_buffer state = {0};
        snapshot->has_cave_and_script = false;
        status = snapshot_write(snapshot, &state, NULL, err);
        if (!status)
            status = room_park(db, self->rooms[i].id, cc_buffer_text(&state), err);
        cc_buffer_free(&state);
    }
    return status;
}

static void destroy_start_up(start_up *self) {
    for (size_t i = 0; i < self->count; i++)
        snapshot_free(&self->rooms[i].snapshot);
    free(self->rooms);
    free(self);
}

static void on_parked(void *context, cc_status status, const cc_error *err) {
    if (status)
        log_error("runs that were not restored must wait for the next start: %s", err->message);
    destroy_start_up(context);
}

/* Empties the snapshots of rooms that are lost. A run that must wait is left without a match. */
static void replay_games(const start_up *self) {
    qsort(self->rooms, self->count, sizeof *self->rooms, cheapest_first);
    int64_t allowed_us = self->journal->replay_limit_us;
    for (stored_room *each = self->rooms; each < self->rooms + self->count; each++) {
        room_snapshot *snapshot = &each->snapshot;
        cc_error why;
        cc_status status =
            snapshot_replay(snapshot, may_be_costly(snapshot) ? &allowed_us : NULL, &why);
        if (status == CC_LIMIT && each->can_wait) {
            cc_match_destroy(snapshot->match);
            snapshot->match = NULL;
        } else if (status) {
            stored_room_give_up(self->journal, each->id, &why);
            snapshot_free(snapshot);
        }
    }
}

/* Empties all snapshots but those of the runs that must wait, and returns how many do. */
static int open_rooms(const start_up *self) {
    int count = 0, waiting = 0;
    for (stored_room *each = self->rooms; each < self->rooms + self->count; each++) {
        bool must_wait = each->snapshot.played && !each->snapshot.match;
        waiting += must_wait;
        if (must_wait || !each->snapshot.mode)
            continue;
        room *opened;
        cc_error why;
        if (stored_room_open(self->journal, each, &opened, &why))
            stored_room_give_up(self->journal, each->id, &why);
        else
            count++;
        snapshot_free(&each->snapshot);
    }
    if (count > 0)
        log_info("restored %d room%s", count, count == 1 ? "" : "s");
    return waiting;
}

cc_status room_journal_restore(room_journal *self, cc_error *err) {
    start_up *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return cc_out_of_memory(err);
    loaded->journal = self;
    cc_status status = store_read_now(self->store, load_rooms, loaded, err);
    int waiting = 0;
    if (!status) {
        replay_games(loaded);
        waiting = open_rooms(loaded);
    }
    if (waiting > 0) {
        log_warn("%d long runs wait on disk until their players ask for them", waiting);
        store_submit(self->store, STORE_WRITE, (store_job){write_parked, on_parked, loaded});
    } else {
        destroy_start_up(loaded);
    }
    return status;
}
