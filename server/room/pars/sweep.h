/* Works out pars that nobody has asked for, on a thread that runs only when the machine is idle.
 *
 * At each start, it does those of caves that have bests but no par, so that old runs get their
 * medals. With `whole_archive` it also does level 1 of every cave on offer, and looks again
 * whenever the catalog changes. Every cave gets a quick try before any gets a full one. All that it
 * knows of its progress comes from the stored pars, so a restart loses only the search in hand. */
#pragma once

#include "server/base/scheduler.h"
#include "server/caves/catalog.h"
#include "server/store/store.h"

typedef struct par_sweep par_sweep;

typedef struct {
    scheduler *clock;
    store *store;
    const catalog *sets;
    bool whole_archive;
} par_sweep_config;

cc_status par_sweep_start(struct uv_loop_s *loop, par_sweep_config config, par_sweep **out,
                          cc_error *err);
/* Abandons the search in hand. Call it before the store closes. Accepts NULL. */
void par_sweep_stop(par_sweep *self);
/* Call it once the store has closed. Accepts NULL. */
void par_sweep_destroy(par_sweep *self);

/* As in docs/reference/api.md; a JSON null without `whole_archive`. */
cJSON *par_sweep_json(const par_sweep *self);
