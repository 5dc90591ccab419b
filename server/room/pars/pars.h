/* Sees to it that caves get their pars, which are then read from the store (store/caves/pars.h).
 *
 * One thread gives each cave a quick try, and passes those that it does not win to another, so that
 * a hard cave holds up no easy one. Each has a short queue in which askers take turns. */
#pragma once

#include "server/caves/catalog.h"
#include "server/store/store.h"

typedef struct pars pars;

cc_status pars_create(struct uv_loop_s *loop, store *in, const catalog *sets, pars **out,
                      cc_error *err);
/* Abandons all work. Call it before the store closes. Accepts NULL. */
void pars_stop(pars *self);
/* Call it once the store has closed. Accepts NULL. */
void pars_destroy(pars *self);

/* Cheap enough to call whenever a par would be of use, stored or not. `asker` is the visitor's
 * address. When a queue is full, whoever has the most in it loses one, and must ask again. Drafts
 * and fresh caves get no par. `self` may be NULL. */
void pars_request(pars *self, const cave_ref *cave, int level, const char *asker);
