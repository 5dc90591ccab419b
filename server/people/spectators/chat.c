#include "server/people/spectators/chat.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allowance.h"
#include "server/base/json.h"
#include "server/feed/annotated.h"
#include "server/people/spectators/pace.h"

enum {
    LINE_BURST = 2 * SPECTATOR_LINES_A_SECOND,
    LINE_COST_BYTES = 400, /* a line counts once more for each of these */
    OWN_LINE_BURST = 4,
    OWN_LINE_INTERVAL_MS = 2000,
    OWN_TAPS_BURST = 3,
    OWN_TAPS_INTERVAL_MS = 1000,
    /* Tokens are free, so a network gets this many speakers' bursts, and twice one's rate. */
    NETWORK_SPEAKERS = 5,
};

static const char *const REACTIONS[] = {"gem", "heart", "laugh", "gasp", "skull", "crown"};
enum { REACTION_COUNT = CC_COUNT_OF(REACTIONS) };

typedef struct watched {
    annotated_feed *copy;
    LIST_ENTRY(watched) link;
} watched;

typedef struct held_line {
    cJSON *line;
    int64_t due_ms;
    TAILQ_ENTRY(held_line) link;
} held_line;

struct spectator_chat {
    char id[SPECTATOR_CHAT_ID_SIZE];
    scheduler *clock;
    chat_log *log;
    chat_rules rules;
    LIST_HEAD(, watched) feeds;
    int viewers;

    allowance all_lines;
    pace_table line_pace, tap_pace;
    TAILQ_HEAD(, held_line) held; /* soonest first */
    int held_count;
    wakeup release;

    cJSON *recent;          /* lines that have gone out, oldest first */
    cJSON *fresh, *removed; /* lines and ids for the next note */
    int taps[REACTION_COUNT];
    int64_t seq, next_note_ms;
    wakeup note;
};

static int one_in(const spectator_chat *self) {
    return self->viewers > 0 ? 1 + (self->viewers - 1) / SPECTATOR_REACTING_AUDIENCE : 1;
}

static cJSON *describe(const spectator_chat *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seq", (double)self->seq);
    cJSON_AddNumberToObject(json, "slow_s", self->rules.slow_s);
    cJSON_AddBoolToObject(json, "closed", self->rules.closed);
    cJSON_AddNumberToObject(json, "one_in", one_in(self));
    return json;
}

cJSON *spectator_chat_json(const spectator_chat *self) {
    cJSON *json = describe(self);
    cJSON_AddItemToObject(json, "lines", cJSON_Duplicate(self->recent, true));
    return json;
}

/* The notes. */

static void move_lines_into(cJSON *note, spectator_chat *self) {
    cJSON *lines = self->fresh->child ? cJSON_AddArrayToObject(note, "lines") : NULL;
    for (cJSON *line; (line = cJSON_DetachItemFromArray(self->fresh, 0));) {
        cJSON_AddItemToArray(lines, cJSON_Duplicate(line, true));
        cJSON_AddItemToArray(self->recent, line);
        if (cJSON_GetArraySize(self->recent) > SPECTATOR_RECENT_LINES)
            cJSON_DeleteItemFromArray(self->recent, 0);
    }
    cJSON *ids = self->removed->child ? cJSON_AddArrayToObject(note, "removed") : NULL;
    for (cJSON *id; ids && (id = cJSON_DetachItemFromArray(self->removed, 0));)
        cJSON_AddItemToArray(ids, id);
}

static void move_taps_into(cJSON *note, spectator_chat *self) {
    cJSON *counts = NULL;
    for (int i = 0; i < REACTION_COUNT; i++) {
        if (self->taps[i] && !counts)
            counts = cJSON_AddObjectToObject(note, "reactions");
        if (self->taps[i])
            cJSON_AddNumberToObject(counts, REACTIONS[i], (double)self->taps[i] * one_in(self));
        self->taps[i] = 0;
    }
}

static void send_note(void *context) {
    spectator_chat *self = context;
    self->seq++;
    self->next_note_ms = scheduler_now_ms(self->clock) + SPECTATOR_NOTE_EVERY_MS;
    cJSON *note = describe(self);
    move_lines_into(note, self);
    move_taps_into(note, self);
    char *text = cJSON_PrintUnformatted(note);
    for (watched *each = LIST_FIRST(&self->feeds); each && text; each = LIST_NEXT(each, link))
        annotated_feed_note(each->copy, "spectators", text);
    cJSON_free(text);
    cJSON_Delete(note);
}

static void want_note(spectator_chat *self) {
    int64_t wait_ms = self->next_note_ms - scheduler_now_ms(self->clock);
    if (!self->note.pending)
        wakeup_in(&self->note, wait_ms > 0 ? wait_ms : 0);
}

/* Lines. One gets its id, and can be quoted in a report, only when it is out of the delay. */

static void publish(spectator_chat *self, cJSON *line) {
    chat_log_add(self->log, self->id, line);
    cJSON_AddItemToArray(self->fresh, line);
    want_note(self);
}

static cJSON *unhold(spectator_chat *self, held_line *held) {
    cJSON *line = held->line;
    TAILQ_REMOVE(&self->held, held, link);
    self->held_count--;
    free(held);
    return line;
}

/* In turn and spaced out, so that held lines cannot come as a flood. */
static void release_first(void *context) {
    spectator_chat *self = context;
    int64_t now_ms = scheduler_now_ms(self->clock);
    held_line *first = TAILQ_FIRST(&self->held);
    if (!first)
        return;
    if (first->due_ms > now_ms) {
        wakeup_at(&self->release, first->due_ms);
        return;
    }
    cJSON *line = unhold(self, first);
    if (chat_rules_check(&self->rules, json_text(line, "player"), NULL))
        cJSON_Delete(line);
    else
        publish(self, line);
    wakeup_in(&self->release, 1000 / SPECTATOR_LINES_A_SECOND);
}

static cc_status hold(spectator_chat *self, cJSON *line, int wait_ms, cc_error *err) {
    held_line *held = malloc(sizeof *held);
    if (!held) {
        cJSON_Delete(line);
        return cc_out_of_memory(err);
    }
    *held = (held_line){.line = line, .due_ms = scheduler_now_ms(self->clock) + wait_ms};
    TAILQ_INSERT_TAIL(&self->held, held, link);
    self->held_count++;
    if (!self->release.pending)
        wakeup_at(&self->release, held->due_ms);
    return CC_OK;
}

static pace_limit network_limit(pace_limit own, const char *network) {
    return (pace_limit){network, own.burst * NETWORK_SPEAKERS, own.interval_ms / 2};
}

/* In whole seconds, until both the speaker and their network may go on. */
static int pace_wait_s(const pace_table *table, pace_limit own, const char *network,
                       int64_t now_ms) {
    int64_t own_ms = pace_wait_ms(table, own, now_ms);
    int64_t shared_ms = pace_wait_ms(table, network_limit(own, network), now_ms);
    return (int)(((own_ms > shared_ms ? own_ms : shared_ms) + 999) / 1000);
}

static bool pace_take_both(pace_table *table, pace_limit own, const char *network, int64_t now_ms) {
    return pace_take(table, network_limit(own, network), now_ms) && pace_take(table, own, now_ms);
}

static cc_status take_turn(spectator_chat *self, const chat_speaker *speaker, size_t bytes,
                           cc_error *err) {
    int64_t now_ms = scheduler_now_ms(self->clock);
    int slow_ms = self->rules.slow_s * 1000;
    pace_limit own = {speaker->who.id, slow_ms ? 1 : OWN_LINE_BURST,
                      slow_ms > OWN_LINE_INTERVAL_MS ? slow_ms : OWN_LINE_INTERVAL_MS};
    int wait_s = pace_wait_s(&self->line_pace, own, speaker->network, now_ms);
    if (wait_s)
        return cc_fail(err, CC_LIMIT, "%s; wait %d s",
                       slow_ms ? "slow mode is on" : "you are chatting too fast", wait_s);
    int cost = 1 + (int)(bytes / LINE_COST_BYTES);
    bool has_room = (!speaker->ahead_ms || self->held_count < SPECTATOR_HELD_LINES) &&
                    allowance_take(&self->all_lines, now_ms, LINE_BURST / cost,
                                   cost * 1000 / SPECTATOR_LINES_A_SECOND) &&
                    pace_take_both(&self->line_pace, own, speaker->network, now_ms);
    return has_room ? CC_OK : cc_fail(err, CC_LIMIT, "the chat is busy; try again in a moment");
}

cc_status spectator_chat_say(spectator_chat *self, const chat_speaker *speaker, const char *text,
                             cJSON *answer, cc_error *err) {
    char clean[TEXT_SIZE(SPECTATOR_LINE_LETTERS)];
    if (text_take_line(text, SPECTATOR_LINE_LETTERS, "a chat line", clean, err))
        return CC_INVALID;
    cc_status status = chat_rules_check(&self->rules, speaker->who.id, err);
    if (status ||
        (status = take_turn(self, speaker, strlen(clean) + strlen(speaker->who.name), err)))
        return status;
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "player", speaker->who.id);
    cJSON_AddStringToObject(line, "name", speaker->who.name);
    cJSON_AddBoolToObject(line, "guest", speaker->is_guest);
    cJSON_AddStringToObject(line, "text", clean);
    if (speaker->ahead_ms)
        return hold(self, line, speaker->ahead_ms, err);
    publish(self, line);
    json_add_optional(answer, "id", json_text(line, "id"));
    return CC_OK;
}

static cc_status read_taps(const cJSON *json, int taps[REACTION_COUNT], cc_error *err) {
    int total = 0;
    for (int i = 0; i < REACTION_COUNT; i++) {
        if (json_int(json, REACTIONS[i], 0, SPECTATOR_TAPS_AT_ONCE, &taps[i], err))
            return CC_INVALID;
        total += taps[i];
    }
    if (total == 0 || total > SPECTATOR_TAPS_AT_ONCE)
        return cc_fail(err, CC_INVALID, "give 1 to %d reactions, such as {\"gem\": 1}",
                       SPECTATOR_TAPS_AT_ONCE);
    return CC_OK;
}

cc_status spectator_chat_react(spectator_chat *self, const chat_speaker *speaker, const cJSON *taps,
                               cc_error *err) {
    int counts[REACTION_COUNT] = {0};
    cc_status status = read_taps(taps, counts, err);
    if (status || (status = chat_rules_check(&self->rules, speaker->who.id, err)))
        return status;
    int64_t now_ms = scheduler_now_ms(self->clock);
    pace_limit own = {speaker->who.id, OWN_TAPS_BURST, OWN_TAPS_INTERVAL_MS};
    if (pace_wait_s(&self->tap_pace, own, speaker->network, now_ms) ||
        !pace_take_both(&self->tap_pace, own, speaker->network, now_ms))
        return cc_fail(err, CC_LIMIT, "too many reactions; wait a moment");
    if (speaker->ahead_ms)
        return CC_OK;
    for (int i = 0; i < REACTION_COUNT; i++)
        self->taps[i] += counts[i];
    want_note(self);
    return CC_OK;
}

/* Moderation. */

chat_rules *spectator_chat_rules(spectator_chat *self) {
    return &self->rules;
}

void spectator_chat_announce_rules(spectator_chat *self) {
    want_note(self);
}

static void remove_from(spectator_chat *self, cJSON *lines, const char *key, const char *value) {
    for (cJSON *line = lines->child, *next; line; line = next) {
        next = line->next;
        if (strcmp(json_text(line, key), value) != 0)
            continue;
        cJSON_AddItemToArray(self->removed, cJSON_CreateString(json_text(line, "id")));
        cJSON_Delete(cJSON_DetachItemViaPointer(lines, line));
        want_note(self);
    }
}

void spectator_chat_remove(spectator_chat *self, const char *key, const char *value) {
    if (!*value)
        return;
    remove_from(self, self->recent, key, value);
    remove_from(self, self->fresh, key, value);
    for (held_line *held = TAILQ_FIRST(&self->held), *next; held; held = next) {
        next = TAILQ_NEXT(held, link);
        if (strcmp(json_text(held->line, key), value) == 0)
            cJSON_Delete(unhold(self, held));
    }
}

/* The feeds. */

feed *spectator_chat_feed(spectator_chat *self, feed *source) {
    watched *each;
    LIST_FOREACH(each, &self->feeds, link) {
        if (annotated_feed_source(each->copy) == source)
            return annotated_feed_output(each->copy);
    }
    if (!(each = malloc(sizeof *each)))
        return NULL;
    if (!(each->copy = annotated_feed_create(self->clock, source))) {
        free(each);
        return NULL;
    }
    LIST_INSERT_HEAD(&self->feeds, each, link);
    return annotated_feed_output(each->copy);
}

static void drop_feed(watched *unwanted) {
    LIST_REMOVE(unwanted, link);
    annotated_feed_destroy(unwanted->copy);
    free(unwanted);
}

bool spectator_chat_review(spectator_chat *self) {
    int share_before = one_in(self);
    self->viewers = 0;
    for (watched *each = LIST_FIRST(&self->feeds), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        const feed *output = annotated_feed_output(each->copy);
        if (output && feed_has_listeners(output))
            self->viewers += annotated_feed_count_viewers(each->copy);
        else
            drop_feed(each);
    }
    if (one_in(self) != share_before)
        want_note(self);
    return !LIST_EMPTY(&self->feeds) || self->held_count > 0;
}

spectator_chat *spectator_chat_create(scheduler *clock, chat_log *log, const char *id) {
    spectator_chat *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    /* The numbers start at random, so that a restart shows as a gap. */
    *self = (spectator_chat){.clock = clock,
                             .log = log,
                             .recent = cJSON_CreateArray(),
                             .fresh = cJSON_CreateArray(),
                             .removed = cJSON_CreateArray(),
                             .seq = secret_seed()};
    text_copy(self->id, sizeof self->id, id);
    TAILQ_INIT(&self->held);
    wakeup_init(&self->release, clock, release_first, self);
    wakeup_init(&self->note, clock, send_note, self);
    if (self->recent && self->fresh && self->removed)
        return self;
    spectator_chat_destroy(self);
    return NULL;
}

void spectator_chat_destroy(spectator_chat *self) {
    if (!self)
        return;
    wakeup_cancel(&self->release);
    wakeup_cancel(&self->note);
    for (watched *each = LIST_FIRST(&self->feeds), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        drop_feed(each);
    }
    for (held_line *held = TAILQ_FIRST(&self->held), *next; held; held = next) {
        next = TAILQ_NEXT(held, link);
        cJSON_Delete(unhold(self, held));
    }
    pace_clear(&self->line_pace);
    pace_clear(&self->tap_pace);
    chat_rules_free(&self->rules);
    cJSON_Delete(self->recent);
    cJSON_Delete(self->fresh);
    cJSON_Delete(self->removed);
    free(self);
}
