#include "server/people/chat_log.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/secret.h"
#include "server/base/text.h"

enum { ID_SIZE = 13 };

typedef struct {
    char id[ID_SIZE], room_id[ID_SIZE];
    char *json;
} kept_line;

struct chat_log {
    kept_line lines[CHAT_LOG_LINES]; /* a ring */
    int64_t count;
};

chat_log *chat_log_create(void) {
    return calloc(1, sizeof(chat_log));
}

void chat_log_destroy(chat_log *self) {
    for (int i = 0; self && i < CHAT_LOG_LINES; i++)
        cJSON_free(self->lines[i].json);
    free(self);
}

void chat_log_add(chat_log *self, const char *room_id, cJSON *line) {
    if (!self)
        return;
    kept_line *kept = &self->lines[self->count++ % CHAT_LOG_LINES];
    secret_id(kept->id, sizeof kept->id);
    text_copy(kept->room_id, sizeof kept->room_id, room_id);
    cJSON_AddStringToObject(line, "id", kept->id);
    cJSON_free(kept->json);
    kept->json = cJSON_PrintUnformatted(line);
}

/* NULL for a line that has been overwritten, or is yet to come. */
static const kept_line *line_at(const chat_log *self, int64_t number) {
    bool is_kept = number >= 0 && number < self->count && self->count - number <= CHAT_LOG_LINES;
    return is_kept ? &self->lines[number % CHAT_LOG_LINES] : NULL;
}

/* Oldest first. `step` is -1 or 1. */
static cJSON *neighbours(const chat_log *self, int64_t number, int step) {
    const char *room_id = line_at(self, number)->room_id;
    cJSON *list = cJSON_CreateArray();
    int found = 0;
    for (const kept_line *each;
         found < CHAT_CONTEXT_LINES && (each = line_at(self, number += step));) {
        cJSON *line = strcmp(each->room_id, room_id) == 0 ? cJSON_Parse(each->json) : NULL;
        if (line)
            found += cJSON_InsertItemInArray(list, step < 0 ? 0 : found, line);
    }
    return list;
}

cJSON *chat_log_quote(const chat_log *self, const char *line_id) {
    int64_t number = self->count - 1;
    const kept_line *found;
    while ((found = line_at(self, number)) && strcmp(found->id, line_id) != 0)
        number--;
    if (!found)
        return NULL;
    cJSON *quote = cJSON_CreateObject();
    cJSON_AddItemToObject(quote, "line", cJSON_Parse(found->json));
    cJSON_AddItemToObject(quote, "before", neighbours(self, number, -1));
    cJSON_AddItemToObject(quote, "after", neighbours(self, number, 1));
    return quote;
}
