/* Searches for a draft's winning replay, one at a time on a thread of low priority. */
#pragma once

#include "server/api/editor/job.h"

cc_status solves_create(struct uv_loop_s *loop, solves **out, cc_error *err);
void solves_destroy(solves *self);
/* The cave that a solve has won, with that win as its one replay. */
cc_status solves_won_cave(solves *self, const char *id, const cc_cave **out, cc_error *err);
