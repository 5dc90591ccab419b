/* Stores the replays that the host's cave files hold, in the background. */
#pragma once

#include "server/base/scheduler.h"
#include "server/caves/catalog.h"
#include "server/store/store.h"

typedef struct replay_importer replay_importer;
struct uv_loop_s;

/* Stop and destroy *out after a failure too. */
cc_status replay_importer_start(struct uv_loop_s *loop, scheduler *clock, const catalog *sets,
                                store *into, replay_importer **out, cc_error *err);
/* Call it while the store is open. Accepts NULL. */
void replay_importer_stop(replay_importer *self);
/* Call it once the store has closed. Accepts NULL. */
void replay_importer_destroy(replay_importer *self);
