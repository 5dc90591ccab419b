/* A room's state as the JSON documents of docs/reference/protocol.md. The caller frees each. */
#pragma once

#include "server/room/internal.h"

cJSON *room_document(const room *self);
/* An item of GET /api/me/runs. */
cJSON *run_summary_document(const room *self);
/* NULL while the boards are only a preview. */
cJSON *standings_document(const room *self);
cJSON *presence_document(const room *self);
/* As in the protocol. */
const char *room_phase_name(const room *self);
