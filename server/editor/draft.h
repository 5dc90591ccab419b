/* A cave in the form that the editor holds it: see docs/reference/formats.md. Safe on any thread.
 */
#pragma once

#include <cjson/cJSON.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/set.h"
#include "server/caves/cave_ref.h"

/* Release *cave with cc_cave_free, even on failure. */
cc_status draft_to_cave(const cJSON *draft, cc_cave *cave, cc_error *err);
/* Fails unless the cave can be played, at a pace that the server can afford. */
cc_status draft_check_playable(const cc_cave *cave, cc_error *err);
/* The cave as one that belongs to no set. */
cave_ref draft_ref(const cc_cave *cave);
/* The playable `cave` as it starts at `level`. Tells `warnings`, which may be NULL, what a
 * draft cannot keep. */
cc_status draft_from_cave(const cc_cave *cave, int level, const cc_warnings *warnings, cJSON **out,
                          cc_error *err);

bool draft_holds_key(const cc_key *key);
/* The key's value as text, kept in `line`. NULL if it is empty, or is that of `defaults`, which may
 * be NULL. */
const char *draft_key_value(const cc_key *key, const cc_cave *cave, const cc_cave *defaults,
                            cc_buffer *line);
