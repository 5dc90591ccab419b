/* The server's latest chat lines, in memory only, so that a report can quote what was really said,
 * even after its room has closed. */
#pragma once

#include <cjson/cJSON.h>

enum { CHAT_LOG_LINES = 4096, CHAT_CONTEXT_LINES = 5 };

typedef struct chat_log chat_log;

/* NULL if out of memory. */
chat_log *chat_log_create(void);
void chat_log_destroy(chat_log *self);

/* Gives `line`, a chat note, an `id` that cannot be guessed, and keeps a copy. Accepts NULL for
 * `self`. */
void chat_log_add(chat_log *self, const char *room_id, cJSON *line);
/* {"line", "before", "after"}: that line, and its room's lines around it. NULL if it is no longer
 * kept. The caller frees it. */
cJSON *chat_log_quote(const chat_log *self, const char *line_id);
