/* A copy of a feed with notes added, which the source's own readers never get. The notes reach a
 * viewer with the rest, so they need no second socket, and in a crowd no further send. */
#pragma once

#include "server/feed/feed.h"

typedef struct annotated_feed annotated_feed;

/* NULL if out of memory. */
annotated_feed *annotated_feed_create(scheduler *clock, feed *source);
/* Closes the output. */
void annotated_feed_destroy(annotated_feed *self);

/* Both are NULL once the source has closed, which closes the output too. */
feed *annotated_feed_source(const annotated_feed *self);
feed *annotated_feed_output(const annotated_feed *self);

void annotated_feed_note(annotated_feed *self, const char *topic, const char *json);
/* Has the output's viewers count as the source's, until the next call, and returns their number. */
int annotated_feed_count_viewers(annotated_feed *self);
