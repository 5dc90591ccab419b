/* Records too long to write to a socket at once, such as a large tournament's snapshot. lws would
 * copy the unsent rest for each socket. Here they wait in the budget, shared with all who are sent
 * the same, and go out as the fragments of one message. */
#pragma once

#include "server/net/limits/budget.h"

enum { LONG_MESSAGE_BYTES = 16 * 1024 /* also the most in a fragment */ };

typedef struct long_message long_message;

typedef struct {
    cc_span bytes;
    bool is_first, is_last;
} message_fragment;

/* NULL if the budget refuses it. */
long_message *long_message_create(budget *memory, budget_payer payer, cc_span records,
                                  budget_rank rank);
/* Borrowed until the message is destroyed. There is none after the last. */
message_fragment long_message_next(long_message *self);
/* Accepts NULL. */
void long_message_destroy(long_message *self);
