/* One budget for the bytes that wait in memory for clients: requests on their way in, and answers
 * and messages on their way out. Bytes that several clients are sent are kept, and counted, once.
 * Any thread may use it. */
#pragma once

#include "server/base/shared_bytes.h"
#include "server/net/limits/address.h"

#define BUDGET_SPENT_MESSAGE "the server is holding too much for slow clients; try again shortly"

typedef struct budget budget;
typedef struct budget_copy budget_copy;

/* As the budget runs out, large transfers are refused first, so that pages and games go on. */
typedef enum {
    BUDGET_LARGE, /* within 3/4 of the budget, for an address that holds under 1/4 */
    BUDGET_SMALL, /* within all of it, for an address that holds under 1/2 */
    BUDGET_OWED,  /* never refused: a refusal itself, or the answer to a change that was made */
} budget_rank;

/* Whose bytes they are; 0 for a client that no limit by address applies to. */
typedef uint16_t budget_payer;

typedef struct {
    uint32_t bytes;
    budget_payer payer;
} budget_claim;

/* The caller is its one holder. NULL if out of memory. */
budget *budget_create(size_t limit_bytes);
budget *budget_hold(budget *self);
/* Accepts NULL. */
void budget_release(budget *self);
size_t budget_spent(budget *self);
budget_payer budget_payer_of(const budget *self, const net_address *address);
budget_rank budget_rank_of_size(size_t bytes);

/* Adds to a claim. False, with the claim as it was, if that is refused. */
bool budget_take(budget *self, budget_claim *claim, size_t bytes, budget_rank rank);
/* Empties the claim. */
void budget_return(budget *self, budget_claim *claim);

/* Keeps the bytes until budget_unshare. If the same are already kept, that costs nothing. Otherwise
 * `owner`, whose bytes they must be, is held or, if it is NULL, they are copied. NULL if refused.
 */
budget_copy *budget_share(budget *self, budget_payer payer, cc_span bytes, shared_bytes *owner,
                          budget_rank rank);
cc_span budget_copy_span(const budget_copy *copy);
/* Accepts a NULL copy. */
void budget_unshare(budget *self, budget_copy *copy);
