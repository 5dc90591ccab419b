/* What a player carries, in each game, from one match into the next. Savings are held by the room
 * that claimed them last, so that two rooms cannot spend the same coins. */
#pragma once

#include "core/match/match.h"
#include "server/base/player.h"

/* All of it is borrowed for the call. */
typedef struct {
    const char *room_id;
    const cc_mode *rules;
    const player *who;
    const cc_carried *contents; /* to store; NULL claims the savings and reads them */
} savings_request;

typedef struct {
    cc_status status; /* CC_CONFLICT: another room holds them now */
    const char *error;
    bool claimed; /* it answers a claim, and on success has the contents */
    cc_carried contents;
} savings_answer;

typedef struct {
    /* Must not block. Requests are served in order, and answers go to the `savings_answered` of the
     * room's mode, possibly during this call. */
    void (*ask)(void *context, const savings_request *request);
    void *context;
} savings_service;
