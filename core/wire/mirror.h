/* The state that a feed's records add up to: boards and documents. It trusts nothing it reads. */
#pragma once

#include "core/board/scene.h"
#include "core/wire/record.h"

typedef struct cc_mirror cc_mirror;

/* Told of each keyframe (as `restarted`) and delta once it is applied, with its events. The
 * arguments are borrowed for the call, which must not change the mirror. */
typedef void cc_mirror_listener(void *context, int board, const cc_scene *scene,
                                const cc_delta *delta);

/* NULL if out of memory. */
cc_mirror *cc_mirror_create(void);
void cc_mirror_destroy(cc_mirror *mirror);
void cc_mirror_listen(cc_mirror *mirror, cc_mirror_listener *listener, void *context);

/* CC_CONFLICT means a gap or a wrong checksum: ask for a snapshot. CC_INVALID is a malformed
 * record, CC_UNSUPPORTED another version of the format, CC_LIMIT too many documents. A board whose
 * record fails has no scene until its next keyframe. */
cc_status cc_mirror_apply_record(cc_mirror *mirror, const cc_record *record, cc_error *err);
/* Applies whole records, and stops at the first that fails. */
cc_status cc_mirror_apply(cc_mirror *mirror, cc_span message, cc_error *err);

/* The room time of the latest record. */
int64_t cc_mirror_time_ms(const cc_mirror *mirror);
int cc_mirror_board_count(const cc_mirror *mirror);
/* NULL if there is none. Like a document, it is borrowed until the next record is applied. */
const cc_scene *cc_mirror_scene(const cc_mirror *mirror, int board);
/* The topic's JSON as a string, unchecked, or NULL. */
const char *cc_mirror_document(const cc_mirror *mirror, const char *topic);

/* Appends a reset, the documents and the boards. Clients set their clocks by `time_ms`, so give
 * the room time that this position in the feed has now, rather than that of its latest record. */
void cc_mirror_snapshot(const cc_mirror *mirror, cc_buffer *out, int64_t time_ms);
