/* Choosing stored runs that can share one race. A race has one seed, and a run that leant on the
 * luck of its own goes wrong under another. */
#pragma once

#include "server/replay/match_file.h"

typedef struct {
    match_file file;
    int seat; /* of the match, and it reached the exit */
} recording;

/* All on one cave and level, the most wanted first. */
typedef struct {
    recording runs[CC_MAX_PLAYERS];
    int count;
} recordings;

enum { RECORDED_RIVALS = 3 };

typedef struct {
    uint32_t seed;
    const recording *rivals[RECORDED_RIVALS]; /* under that seed, each exits at its recorded time */
    int count;                                /* may be 0 */
} recorded_race;

/* Plays them, so it belongs off the loop. *out borrows from `from`. */
cc_status recorded_race_choose(const recordings *from, recorded_race *out, cc_error *err);
void recordings_free(recordings *self);
