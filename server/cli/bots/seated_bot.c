#include "server/cli/bots/seated_bot.h"

#include <stdio.h>
#include <string.h>

#include "core/wire/mirror.h"
#include "server/base/allowance.h"
#include "server/base/json.h"

/* A ping this often keeps a quiet lobby from looking like a dead server. */
enum { PULSE_MS = 5000, ROOM_ID_LIMIT = 64 };
/* A turn is up to four messages, and the server takes one every 8 ms. */
enum { TURN_BURST = 200, TURN_INTERVAL_MS = 34 };

struct seated_bot {
    bots_run *run;
    seated_bot_config config; /* without its texts, which were borrowed */
    client_link *link;
    cc_mirror *mirror;
    void *brain;
    cJSON *room;
    int seat, seq;
    int pings_unanswered, ping_ms;
    int64_t pinged_ms;
    bool resyncing, leaving;
    allowance turns;
    wakeup pulse;
};

void seated_bot_send(seated_bot *self, const char *type, cJSON *fields) {
    cJSON *message = fields ? fields : cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    char *text = cJSON_PrintUnformatted(message);
    if (!text)
        bots_run_fail(self->run, "out of memory");
    else if (self->link)
        client_link_send(self->link, text);
    cJSON_free(text);
    cJSON_Delete(message);
}

void seated_bot_send_numbered(seated_bot *self, const char *type, cJSON *fields) {
    cJSON *message = fields ? fields : cJSON_CreateObject();
    cJSON_AddNumberToObject(message, "seq", ++self->seq);
    seated_bot_send(self, type, message);
}

void seated_bot_key(seated_bot *self, const char *key, const char *state) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "key", key);
    cJSON_AddStringToObject(message, "state", state);
    seated_bot_send_numbered(self, "key", message);
}

static void send_number(seated_bot *self, const char *type, const char *key, int value) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddNumberToObject(message, key, value);
    seated_bot_send(self, type, message);
}

/* The pong also says that the server has all that was sent before the ping. */
static void ping(seated_bot *self) {
    self->pings_unanswered++;
    self->pinged_ms = scheduler_now_ms(bots_run_clock(self->run));
    send_number(self, "ping", "id", self->seq);
}

static void on_pulse(void *context) {
    seated_bot *self = context;
    if (self->leaving) {
        bots_run_free(self);
        return;
    }
    send_number(self, "latency", "ms", self->ping_ms);
    if (scheduler_now_ms(bots_run_clock(self->run)) - self->pinged_ms >= PULSE_MS)
        ping(self);
    wakeup_in(&self->pulse, PULSE_MS);
}

const bots_options *seated_bot_options(const seated_bot *self) {
    return bots_run_options(self->run);
}

const cJSON *seated_bot_seat(const seated_bot *self) {
    const cJSON *seat;
    cJSON_ArrayForEach(seat, cJSON_GetObjectItemCaseSensitive(self->room, "seats")) {
        if (answer_number(seat, "seat") == self->seat)
            return seat;
    }
    return NULL;
}

cJSON *seated_bot_document(const seated_bot *self, const char *topic) {
    return cJSON_Parse(cc_mirror_document(self->mirror, topic));
}

static void take_turn(seated_bot *self, uint32_t ticked_boards) {
    const cJSON *seat = seated_bot_seat(self);
    int board = answer_number(seat, "board"), actor = answer_number(seat, "actor");
    if (self->pings_unanswered > 0 || board < 0 || board >= CC_MAX_BOARDS ||
        !(ticked_boards >> board & 1) || strcmp(answer_text(self->room, "phase"), "playing") != 0)
        return;
    const cc_scene *scene = cc_mirror_scene(self->mirror, board);
    int64_t now_ms = scheduler_now_ms(bots_run_clock(self->run));
    if (!scene || actor < 0 || !allowance_take(&self->turns, now_ms, TURN_BURST, TURN_INTERVAL_MS))
        return;
    int seq_before = self->seq;
    self->config.brain->act(self->brain, self, scene, actor);
    if (self->seq != seq_before)
        ping(self);
}

static bool apply(seated_bot *self, const cc_record *record) {
    self->resyncing &= record->kind != CC_RECORD_RESET;
    if (self->resyncing)
        return false;
    cc_error err;
    cc_status status = cc_mirror_apply_record(self->mirror, record, &err);
    if (status == CC_CONFLICT) {
        self->resyncing = true;
        seated_bot_send(self, "resync", NULL);
    } else if (status) {
        bots_run_fail(self->run, "the feed cannot be read: %s", err.message);
    }
    return status == CC_OK;
}

static void on_records(seated_bot *self, cc_span rest) {
    uint32_t ticked_boards = 0;
    cc_record record;
    bool room_changed = false;
    while (cc_record_next(&rest, &record)) {
        if (!apply(self, &record))
            continue;
        if (record.kind == CC_RECORD_DELTA || record.kind == CC_RECORD_KEYFRAME)
            ticked_boards |= 1U << record.board;
        room_changed |= record.kind == CC_RECORD_DOCUMENT && strcmp(record.topic, "room") == 0;
    }
    if (room_changed) {
        cJSON_Delete(self->room);
        self->room = seated_bot_document(self, "room");
        self->config.on_room(self->config.context, self, self->room);
    }
    if (!self->leaving)
        take_turn(self, ticked_boards);
}

static void on_text(seated_bot *self, cc_span text) {
    cJSON *message = NULL;
    json_parse_object(text, &message, NULL);
    const char *type = answer_text(message, "type");
    bool is_fatal = !self->config.on_closed || strcmp(answer_text(message, "code"), "refused") == 0;
    if (strcmp(type, "seat") == 0) {
        self->seat = answer_number(message, "seat");
    } else if (strcmp(type, "pong") == 0) {
        self->pings_unanswered--;
        self->ping_ms = (int)(scheduler_now_ms(bots_run_clock(self->run)) - self->pinged_ms);
    } else if (strcmp(type, "error") == 0 && is_fatal) {
        bots_run_fail(self->run, "the room refused a bot: %s", answer_text(message, "message"));
    }
    cJSON_Delete(message);
}

static void on_message(void *context, cc_span message, bool binary) {
    seated_bot *self = context;
    if (!bots_run_is_over(self->run))
        (binary ? on_records : on_text)(self, message);
}

static void on_end(void *context, const client_ending *ending) {
    seated_bot *self = context;
    self->link = NULL;
    seated_bot_leave(self);
    if (!self->config.on_closed || (!ending->status && !self->config.survives_drops))
        bots_run_fail(self->run, "a bot lost its room: %s", ending->why.message);
    else if (!bots_run_is_over(self->run))
        self->config.on_closed(self->config.context, ending->status);
}

static void hang_up(seated_bot *self) {
    seated_bot_send(self, "leave", NULL);
    client_link_close(self->link);
    self->link = NULL;
}

/* The memory goes a moment later, since the caller may be one of the bot's handlers. */
void seated_bot_leave(seated_bot *self) {
    if (!self)
        return;
    hang_up(self);
    self->leaving = true;
    wakeup_in(&self->pulse, 0);
}

static void release(void *memory) {
    seated_bot *self = memory;
    hang_up(self);
    wakeup_cancel(&self->pulse);
    self->config.brain->destroy(self->brain);
    cc_mirror_destroy(self->mirror);
    cJSON_Delete(self->room);
}

static cc_status sit_down(seated_bot *self, const seated_bot_config *config, cc_error *err) {
    size_t length = strspn(config->room_id, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (length == 0 || length > ROOM_ID_LIMIT || config->room_id[length])
        return cc_fail(err, CC_INVALID, "that is not a room's id");
    char path[sizeof "ws/play/" + ROOM_ID_LIMIT];
    snprintf(path, sizeof path, "ws/play/%s", config->room_id);
    self->mirror = cc_mirror_create();
    if (!self->mirror)
        return cc_out_of_memory(err);
    cc_status status =
        config->brain->create(bots_run_options(self->run)->strength, &self->brain, err);
    if (status)
        return status;
    return net_client_socket(bots_run_client(self->run), path,
                             (client_handlers){on_message, on_end, self}, &self->link, err);
}

seated_bot *seated_bot_join(bots_run *run, const seated_bot_config *config) {
    seated_bot *self = bots_run_alloc(run, sizeof *self, release);
    if (!self)
        return NULL;
    *self = (seated_bot){.run = run, .config = *config, .seat = CC_NOBODY};
    wakeup_init(&self->pulse, bots_run_clock(run), on_pulse, self);
    cc_error err;
    if (sit_down(self, config, &err)) {
        bots_run_fail(run, "%s", err.message);
        return NULL;
    }
    cJSON *join = cJSON_CreateObject();
    cJSON_AddStringToObject(join, "token", config->token);
    cJSON_AddStringToObject(join, "name", config->name);
    cJSON_AddTrueToObject(join, "bot");
    seated_bot_send(self, "join", join);
    wakeup_in(&self->pulse, PULSE_MS);
    return self;
}
