/* A tournament as one audience sees it: the log up to some entry, and a feed of that state. */
#pragma once

#include "server/base/shared_bytes.h"
#include "server/feed/publisher.h"
#include "server/tournament/ledger/ledger_json.h"

enum { VIEW_LIST_COUNT = 6, VIEW_BRAND_DOCUMENTS = 2 };

typedef struct {
    ledger state;
    int seen;          /* entries applied */
    int64_t on_air_at; /* when it will show a start that has happened; otherwise 0 */
    publisher out;
    bool has_feed_readers; /* nothing is published before the first, as it can be megabytes */
    uint64_t list_hashes[VIEW_LIST_COUNT], page_hashes[MATCH_PAGE_LIMIT]; /* as last published */
    event_brand sent_brand;
    const char *id; /* the tournament's, borrowed from view_publish */
    scheduler *clock;
    wakeup send;
    int64_t next_send_ms;     /* for a cup, whose documents are sent at intervals */
    shared_bytes *state_text; /* NULL until it is asked for */
} tournament_view;

/* `self` must be zeroed. Close it even if this fails. */
cc_status view_open(tournament_view *self, scheduler *clock);
/* Sends, as one message, the documents that differ from those last sent. Those of a cup may wait.
 */
void view_publish(tournament_view *self, const char *id);
/* If it `explains`, it tells of a start that the delay still hides. The caller frees it. */
cJSON *view_summary_json(const tournament_view *self, const char *id, bool explains);
/* The state as JSON, borrowed until the next view_publish. NULL if out of memory. */
shared_bytes *view_state_text(tournament_view *self, const char *id);
void view_close(tournament_view *self);
