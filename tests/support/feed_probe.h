/* Writes short notes into feeds, and shows what comes out as text. */
#pragma once

#include "server/feed/feed.h"

/* Appends a document, or a note on the topic "note", and flushes. */
void probe_document(feed *target, const char *topic, const char *json);
void probe_note(feed *target, const char *json);
/* The records as words, such as "reset room=1 note=2". Valid until the next call. */
const char *probe_describe(cc_span records);
