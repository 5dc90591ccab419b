/* Searches for a draft's winning replay, one at a time on a thread of low priority. */
#pragma once

#include <cjson/cJSON.h>

#include "core/cave/cave.h"
#include "server/base/player.h"

typedef struct solves solves;
typedef struct solve solve;
struct uv_loop_s;

cc_status solves_create(struct uv_loop_s *loop, solves **out, cc_error *err);
void solves_destroy(solves *self);

/* Takes over *cave, and cancels any earlier search of that player's. A solve is borrowed until the
 * next one begins. */
cc_status solves_begin(solves *self, const player *who, cc_cave *cave, int level, solve **out,
                       cc_error *err);
cc_status solves_find(solves *self, const char *id, solve **out, cc_error *err);
/* The cave that a solve has won, with that win as its one replay. */
cc_status solves_won_cave(solves *self, const char *id, const cc_cave **out, cc_error *err);

void solve_cancel(solve *self);
/* As in docs/reference/api.md. The caller frees it. */
cJSON *solve_json(const solve *self);
