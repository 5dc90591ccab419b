/* Generated caves for the catalog: a stock of fresh ones that nobody has seen.
 * Nothing is generated until someone asks, and then on a thread of low priority. */
#pragma once

#include "server/caves/catalog.h"

typedef struct generated_caves generated_caves;
struct uv_loop_s;

enum { FRESH_STOCK_LIMIT = 16 };

typedef struct {
    int fresh_count; /* how many it wants in stock */
    void (*done)(void *context, cc_status status, const cc_error *err);
    void *context;
} generated_waiter;

/* From now on the catalog's fresh caves come from it. */
cc_status generated_caves_create(struct uv_loop_s *loop, catalog *sets, generated_caves **out,
                                 cc_error *err);
/* Abandons the cave in the making, and fails those who are waiting. Accepts NULL. */
void generated_caves_destroy(generated_caves *self);

/* `done` runs exactly once, and inside this call if there is nothing to wait for. */
void generated_caves_await(generated_caves *self, generated_waiter wanted);
int generated_caves_stock(const generated_caves *self);
