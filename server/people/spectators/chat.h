/* The chat and the reactions of those who watch one room, one tournament or the TV.
 *
 * What happens in it is gathered, and goes out at most twice a second as one `spectators` note, on
 * copies of the watched feeds. The notes are numbered: a viewer who arrives late or misses one asks
 * for spectator_chat_json. Lines are kept in memory only. */
#pragma once

#include "server/feed/feed.h"
#include "server/people/chat_log.h"
#include "server/people/spectators/rules.h"

typedef struct spectator_chat spectator_chat;

enum {
    SPECTATOR_CHAT_ID_SIZE = 13,
    SPECTATOR_LINE_LETTERS = 200,
    SPECTATOR_RECENT_LINES = 50,
    SPECTATOR_LINES_A_SECOND = 5, /* in the whole chat */
    SPECTATOR_HELD_LINES = 256,
    SPECTATOR_TAPS_AT_ONCE = 5,
    SPECTATOR_NOTE_EVERY_MS = 500,
    /* In a larger audience, each viewer sends only a share of their reactions. */
    SPECTATOR_REACTING_AUDIENCE = 500,
};

typedef struct {
    player who;
    bool is_guest;
    const char *network; /* empty if limits pass it over */
    int ahead_ms;        /* how far they can see past the audience */
} chat_speaker;

/* `log` may be NULL. NULL if out of memory. */
spectator_chat *spectator_chat_create(scheduler *clock, chat_log *log, const char *id);
/* Closes its feeds. */
void spectator_chat_destroy(spectator_chat *self);

/* A copy of `source` that has the notes too. It closes with `source`, and is dropped soon after
 * its last listener leaves, so listen at once. NULL if out of memory. */
feed *spectator_chat_feed(spectator_chat *self, feed *source);
/* Call it every second or so. Returns whether anyone still watches, or a line is still held. */
bool spectator_chat_review(spectator_chat *self);
/* {"seq", "slow_s", "closed", "one_in", "lines"}, as of the latest note. The caller frees it. */
cJSON *spectator_chat_json(const spectator_chat *self);

/* The line of someone who sees ahead waits until the audience has seen as much. Its `id`, which it
 * has only if it need not wait, is added to `answer`. */
cc_status spectator_chat_say(spectator_chat *self, const chat_speaker *speaker, const char *text,
                             cJSON *answer, cc_error *err);
/* `taps` has a count for each reaction. Those of someone who sees ahead are not counted. */
cc_status spectator_chat_react(spectator_chat *self, const chat_speaker *speaker, const cJSON *taps,
                               cc_error *err);

/* Call spectator_chat_announce_rules after changing them. */
chat_rules *spectator_chat_rules(spectator_chat *self);
void spectator_chat_announce_rules(spectator_chat *self);
/* Takes back the lines, held ones too, whose field `key`, "id" or "player", has that value. */
void spectator_chat_remove(spectator_chat *self, const char *key, const char *value);
