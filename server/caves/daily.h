/* Puts daily caves in the catalog when they are asked for: today's as the set `daily`, and any
 * day's as an unlisted set of its own. They are generated on a thread of low priority. */
#pragma once

#include "server/caves/catalog.h"
#include "server/caves/days.h"

typedef struct daily_caves daily_caves;
struct uv_loop_s;

/* Its texts are borrowed until `done` runs. */
typedef struct {
    int64_t day;
    bool as_today;       /* for the set `daily` */
    const char *bdcff;   /* the cave that was played that day, or "" to generate it */
    const char *address; /* of who asks */
    bool (*is_wanted)(void *context);
    void (*done)(void *context, cc_status status, const cc_error *err);
    void *context;
} daily_request;

cc_status daily_caves_create(struct uv_loop_s *loop, catalog *sets, daily_caves **out,
                             cc_error *err);
/* Abandons the cave in the making, and fails those who are waiting. Accepts NULL. */
void daily_caves_destroy(daily_caves *self);

/* Whether the set is in the catalog. One for a past day may be gone after a return to the loop. */
bool daily_caves_have(const daily_caves *self, const daily_request *request);
/* `done` runs exactly once, and inside this call if there is nothing to wait for. */
void daily_caves_await(daily_caves *self, daily_request request);
