#include "server/people/spectators/chats.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/base/key_tree.h"
#include "server/store/moderation/chat_rules.h"

enum { REVIEW_MS = 1000 };

typedef struct known_chat {
    char id[SPECTATOR_CHAT_ID_SIZE];
    spectator_chat *chat;
    int64_t used_ms;
    LIST_ENTRY(known_chat) link;
} known_chat;

struct spectator_chats {
    scheduler *clock;
    chat_log *log;
    key_tree by_id;
    LIST_HEAD(, known_chat) entries;
    int count;
    wakeup review;
};

static void drop(spectator_chats *self, known_chat *unwanted) {
    key_tree_remove(&self->by_id, unwanted);
    LIST_REMOVE(unwanted, link);
    self->count--;
    spectator_chat_destroy(unwanted->chat);
    free(unwanted);
}

static void review(void *context) {
    spectator_chats *self = context;
    int64_t now_ms = scheduler_now_ms(self->clock);
    for (known_chat *each = LIST_FIRST(&self->entries), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (spectator_chat_review(each->chat))
            each->used_ms = now_ms;
        else if (now_ms - each->used_ms >= SPECTATOR_CHAT_IDLE_MS &&
                 chat_rules_are_usual(spectator_chat_rules(each->chat)))
            drop(self, each);
    }
    if (self->count > 0)
        wakeup_in(&self->review, REVIEW_MS);
}

/* NULL if out of memory. */
static known_chat *add(spectator_chats *self, const char *id) {
    known_chat *added = calloc(1, sizeof *added);
    if (!added)
        return NULL;
    text_copy(added->id, sizeof added->id, id);
    added->chat = spectator_chat_create(self->clock, self->log, id);
    if (!added->chat || !key_tree_add(&self->by_id, added)) {
        spectator_chat_destroy(added->chat);
        free(added);
        return NULL;
    }
    LIST_INSERT_HEAD(&self->entries, added, link);
    self->count++;
    if (!self->review.pending)
        wakeup_in(&self->review, REVIEW_MS);
    return added;
}

cc_status spectator_chats_open(spectator_chats *self, const char *id, spectator_chat **out,
                               cc_error *err) {
    known_chat *found = key_tree_find(&self->by_id, id);
    if (!found && self->count >= SPECTATOR_CHAT_LIMIT)
        return cc_fail(err, CC_LIMIT, "the server has too many chats; try again later");
    if (!found && !(found = add(self, id)))
        return cc_out_of_memory(err);
    found->used_ms = scheduler_now_ms(self->clock);
    *out = found->chat;
    return CC_OK;
}

void spectator_chats_remove_player(spectator_chats *self, const char *player_id) {
    for (known_chat *each = LIST_FIRST(&self->entries); each; each = LIST_NEXT(each, link))
        spectator_chat_remove(each->chat, "player", player_id);
}

static cc_status impose_stored(database *db, void *context, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rows ? chat_rules_read(db, rows, err) : cc_out_of_memory(err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); row && !status; row = row->next) {
        spectator_chat *chat;
        status = spectator_chats_open(context, json_text(row, "chat"), &chat, err);
        if (!status)
            chat_rules_restore(spectator_chat_rules(chat), cJSON_GetObjectItem(row, "rules"));
    }
    cJSON_Delete(rows);
    return status;
}

cc_status spectator_chats_restore(spectator_chats *self, store *from, cc_error *err) {
    return store_read_now(from, impose_stored, self, err);
}

spectator_chats *spectator_chats_create(scheduler *clock, chat_log *log) {
    spectator_chats *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (spectator_chats){.clock = clock, .log = log};
    wakeup_init(&self->review, clock, review, self);
    return self;
}

void spectator_chats_destroy(spectator_chats *self) {
    if (!self)
        return;
    wakeup_cancel(&self->review);
    for (known_chat *each; (each = key_tree_any(&self->by_id));)
        drop(self, each);
    free(self);
}
