#include <string.h>

#include "core/wire/encoder.h"
#include "core/wire/record.h"
#include "server/replay/match_export.h"
#include "server/replay/room_json.h"
#include "server/replay/standings_json.h"

typedef struct {
    const match_file *file;
    const char *id;
    export_watch watch;
    cc_match *match;
    cc_buffer *out;
    cc_encoder encoders[CC_MAX_PLAYERS];
    cc_standing shown[CC_MAX_PLAYERS];
    cc_lead lead;
    int32_t lead_ms;
} recording;

/* Frees `json`. */
static void write_document(recording *self, const char *topic, cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    self->out->failed |= !text;
    cc_write_document(self->out, cc_match_time_ms(self->match), topic, text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static int capacity_of(const match_file *file) {
    int capacity = 0;
    for (int seat = 0; seat < file->setup.seat_count; seat++)
        if (file->entrants[seat].seat >= capacity)
            capacity = file->entrants[seat].seat + 1;
    return capacity;
}

static void write_room(recording *self, const char *phase) {
    const cc_match_setup *setup = &self->file->setup;
    cJSON *room = room_json(&(room_description){
        .id = self->id,
        .mode = cc_mode_name(setup->mode),
        .game = cc_mode_game(setup->mode),
        .phase = phase,
        .phase_ends_ms = ROOM_JSON_NULL,
        .owner = ROOM_JSON_NULL,
        .round = 1,
        .level = setup->level,
        .capacity = capacity_of(self->file),
        .cave = setup->cave ? &self->file->cave.ref : NULL,
    });
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const match_entrant *entrant = &self->file->entrants[seat];
        cc_place place = cc_match_place(self->match, seat);
        room_json_add_seat(room, &(seat_description){.number = entrant->seat,
                                                     .name = entrant->name,
                                                     .player = entrant->player,
                                                     .bot = entrant->bot,
                                                     .miner = entrant->miner,
                                                     .ready = true,
                                                     .connected = true,
                                                     .place = &place});
    }
    write_document(self, "room", room);
}

static void write_lead_if_changed(recording *self) {
    cc_lead lead = cc_match_lead(self->match);
    int32_t now_ms = cc_match_time_ms(self->match);
    if (!lead_is_news(lead, self->lead, now_ms - self->lead_ms))
        return;
    self->lead = lead;
    self->lead_ms = now_ms;
    int numbers[CC_MAX_PLAYERS] = {0};
    for (int seat = 0; seat < self->file->setup.seat_count; seat++)
        numbers[seat] = self->file->entrants[seat].seat;
    if (lead.by == CC_LEAD_LEVEL)
        cc_write_document(self->out, now_ms, "lead", NULL);
    else
        write_document(self, "lead", lead_json(lead, numbers));
}

static void write_standings_if_changed(recording *self) {
    int count = self->file->setup.seat_count;
    const cc_standing *standings = cc_match_standings(self->match);
    if (memcmp(self->shown, standings, count * sizeof *standings) == 0)
        return;
    memcpy(self->shown, standings, count * sizeof *standings);
    const char *names[CC_MAX_PLAYERS] = {0};
    int numbers[CC_MAX_PLAYERS] = {0};
    for (int seat = 0; seat < count; seat++) {
        names[seat] = self->file->entrants[seat].name;
        numbers[seat] = self->file->entrants[seat].seat;
    }
    write_document(self, "standings", standings_json(self->match, names, numbers));
}

static void write_opening(recording *self) {
    cc_write_reset(self->out, 0);
    write_room(self, "playing");
    write_standings_if_changed(self);
    for (int board = 0; board < cc_match_board_count(self->match); board++) {
        self->encoders[board].board = board;
        cc_encode_keyframe(&self->encoders[board], self->out, 0,
                           cc_match_scene(self->match, board));
    }
}

static cc_status write_game(recording *self, cc_error *err) {
    size_t limit = self->out->size + MATCH_FEED_MAX_BYTES;
    cc_playback playback = match_file_playback(self->file);
    cc_input inputs[CC_MAX_PLAYERS];
    write_opening(self);
    while (cc_playback_next(&playback, self->match, inputs)) {
        cc_status status = self->watch.check ? self->watch.check(self->watch.context, err) : CC_OK;
        if (status)
            return status;
        int board = cc_match_next_board(self->match);
        const cc_delta *delta = cc_match_step(self->match, inputs);
        cc_encode_tick(&self->encoders[board], self->out, cc_match_time_ms(self->match),
                       cc_match_scene(self->match, board), delta);
        write_lead_if_changed(self);
        write_standings_if_changed(self);
        if (self->out->size > limit)
            return cc_fail(err, CC_LIMIT, "the game is too long to show: it passes %d MB",
                           MATCH_FEED_MAX_BYTES >> 20);
    }
    write_room(self, "result");
    return self->out->failed ? cc_out_of_memory(err) : CC_OK;
}

cc_status match_export_feed(const match_file *file, const char *id, export_watch watch,
                            cc_buffer *out, cc_error *err) {
    recording self = {.file = file, .id = id, .watch = watch, .out = out};
    cc_status status = cc_match_create(&file->setup, &self.match, err);
    if (!status)
        status = write_game(&self, err);
    for (int board = 0; board < CC_MAX_PLAYERS; board++)
        cc_encoder_free(&self.encoders[board]);
    cc_match_destroy(self.match);
    return status;
}
