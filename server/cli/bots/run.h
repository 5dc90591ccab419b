/* One run of `cavecast bots`: its options, its way to the server, and its outcome. */
#pragma once

#include <cjson/cJSON.h>

#include "core/bot/bot.h"
#include "server/net/client/client.h"

typedef struct bots_run bots_run;
typedef struct bots_mode bots_mode;

typedef struct {
    const char *url;
    const bots_mode *mode;
    int players;     /* in each room */
    const char *set; /* NULL, like 0 for the next two, leaves it to the server */
    int cave, level;
    cc_bot_strength strength;
    const char *room;        /* to join; NULL opens new ones */
    int rooms;               /* at one time */
    int seconds;             /* if above 0, keep playing for this long */
    const char *admin_token; /* or NULL */
} bots_options;

/* Calls the mode's `start`, and returns at bots_run_finish, bots_run_fail or the end of `seconds`.
 */
cc_status bots_run_to_end(const bots_options *options, cc_error *err);

const bots_options *bots_run_options(const bots_run *self);
net_client *bots_run_client(bots_run *self);
scheduler *bots_run_clock(bots_run *self);

/* The first of these two counts. After it no answer or message is delivered. */
void bots_run_finish(bots_run *self);
void bots_run_fail(bots_run *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool bots_run_is_over(const bots_run *self);

/* Zeroed memory that lasts until bots_run_free or the end of the run; `release`, if any, is called
 * on it first. NULL, having failed the run, if out of memory. */
void *bots_run_alloc(bots_run *self, size_t size, void (*release)(void *memory));
/* Accepts NULL. */
void bots_run_free(void *memory);

/* GETs `path`, such as "api/rooms", or POSTs `body`, which it deletes. `token` may be NULL. Any
 * answer but a JSON object with a 2xx status fails the run. `answer` is borrowed for the call. */
void bots_run_call(bots_run *self, const char *path, const char *token, cJSON *body,
                   void (*on_answer)(void *context, const cJSON *answer), void *context);
/* The same for a request that may come too late: a refusal with 409 is an answer like any other. */
void bots_run_try(bots_run *self, const char *path, const char *token, cJSON *body,
                  void (*on_answer)(void *context, const cJSON *answer), void *context);

/* The text at `key`, or "" if there is none: a server's answers may lack anything. */
const char *answer_text(const cJSON *object, const char *key);
/* The number at `key`, or -1. */
int answer_number(const cJSON *object, const char *key);
