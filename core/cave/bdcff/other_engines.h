/* Keys that Boulder Caves+ and Krissz's editor write in place of BDCFF's own.
 *
 * They are followed only in a cave with no CaveScheduling. cavecast writes that key in every cave,
 * and release 1.0 kept these keys without following them, so the caves inside its stored matches
 * and published caves go on playing as they did. */
#pragma once

#include "core/cave/bdcff/lines.h"

enum { CC_OTHER_ENGINE_KEY_COUNT = 6 };

typedef struct {
    const cc_line *lines[CC_OTHER_ENGINE_KEY_COUNT]; /* the last of each key, or NULL */
    bool overruled;                                  /* by a CaveScheduling */
} cc_other_engine_keys;

bool cc_is_other_engine_key(const char *name);
/* Adds those of [game] or of a [cave] to `keys`. */
void cc_find_other_engine_keys(cc_lines lines, cc_section section, cc_other_engine_keys *keys);
/* For a cave that has been read in full. Warns of each that could change play and is not followed.
 */
void cc_follow_other_engine_keys(const cc_other_engine_keys *keys, cc_cave *cave,
                                 cc_report *report);
