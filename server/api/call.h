/* One request to the API, from its handler to its answer.
 *
 * A handler is a step. A step that fails is answered with its HTTP status. One that succeeds is
 * answered with what it left in `answer` or `file`, unless it has asked for a further step: on one
 * of the store's threads, on a worker, or after some wait. The call lasts until it is answered, and
 * only one step runs at a time, so a step on another thread may use the call, though not the
 * services.
 *
 * A step on the loop that fails because the catalog missed a set is run again once that is loaded,
 * so it must pick its caves before it changes anything.
 *
 * A call whose client has hung up is abandoned, as is every call once the server stops. Its reads
 * and its workers' steps then fail without running, unless it has asked for a write: that, and all
 * that follows it, is always done. */
#pragma once

#include <cjson/cJSON.h>

#include "server/api/cards/card_cache.h"
#include "server/base/worker.h"
#include "server/caves/daily.h"
#include "server/caves/generated.h"
#include "server/editor/editor.h"
#include "server/nats/origin.h"
#include "server/net/webhooks/webhooks.h"
#include "server/people/attempts.h"
#include "server/people/roles.h"
#include "server/people/site.h"
#include "server/people/spectators/chats.h"
#include "server/replay/long_replays.h"
#include "server/room/challenges.h"
#include "server/room/pars/sweep.h"
#include "server/room/tv.h"
#include "server/store/index/cave_index.h"
#include "server/tournament/series/series.h"

/* All that handlers work with. */
typedef struct {
    const room_host *host;
    catalog *catalog;
    cave_index *index;
    directory *rooms;
    tv *tv;
    spectator_chats *chats;
    store *store;
    bans *banned;
    roles *roles;
    sanctions *sanctions;
    accounts *accounts;
    attempts *attempts;
    challenges *challenges;
    worker *hasher; /* of passwords */
    generated_caves *generated;
    daily_caves *daily;
    editor *editor;
    site *site;
    card_cache *cards;
    const char *public_url; /* NULL unless the host gave one */
    long_replays *long_replays;
    par_sweep *par_sweep;
    tournaments *tournaments;
    const series_upkeep *series;
    net *net;
    origin *origin;     /* NULL without NATS */
    webhooks *webhooks; /* NULL without --webhook-file */
    char admin_hash[SHA256_HEX_SIZE];
} api_services;

enum { API_PARAMETER_LIMIT = 3, API_PARAMETER_SIZE = 208 };

typedef struct api_call api_call;
typedef cc_status api_step(api_call *call, cc_error *err);
typedef cc_status api_store_step(database *db, api_call *call, cc_error *err);

struct api_call {
    worker_task task; /* first, so that a task is its call */
    const api_services *services;
    http_request *request;
    http_cache_class cache;
    char parameters[API_PARAMETER_LIMIT][API_PARAMETER_SIZE]; /* what each * matched */
    cJSON *body;       /* an object, empty if none was sent; NULL at first on a `raw` route */
    player who;        /* zeroed without a player's token; a guest has no name */
    tournament *event; /* on a tournament's routes, for the handler alone: it may be deleted */
    void *state;       /* see api_keep */

    struct {
        const char *role; /* "host", or the role that passed the guard; NULL if none was needed */
        const char *route;
        char subject_id[PLAYER_ID_SIZE]; /* a handler names the player that it acts on */
        bool awaits_log;
    } action;

    cJSON *answer; /* NULL answers {} */
    struct {
        const char *type; /* if set, this is the answer */
        int status;       /* 0 for 200 */
        char name[64];    /* if set, the browser saves it */
        cc_buffer bytes;
        cc_span borrowed;     /* in place of `bytes`, from the last step */
        shared_bytes *shared; /* likewise, from any step; the call is one of its holders */
    } file;
    cc_buffer cookie;         /* if it has text, the Set-Cookie of a JSON answer */
    const char *failure_note; /* if set, it goes before the message of a failure */

    /* The rest is call.c's. */
    void (*release_state)(void *state);
    void (*wait)(api_call *call);
    void (*find_event)(api_call *call); /* the wait that sets `event`, for a step that runs again */
    catalog_waiter missed_set;
    int miss_count;
    api_step *then, *thread_step;
    api_store_step *store_step;
    store_lane lane;
    bool has_written;
    worker *thread;
    cc_status status;
    cc_error err;
};

/* Takes over `call`, which is from malloc, and runs its first step. */
void api_run(api_call *call, api_step *handler);

/* Sets `state` to zeroed memory for the later steps, and returns it; NULL if out of memory.
 * `release`, which may be NULL, is called on it when the call is answered or keeps something else.
 */
void *api_keep(api_call *call, size_t size, void (*release)(void *state));

/* A step ends by returning one of these three. `then` runs on the loop if the work succeeded, and
 * may be NULL. */
/* `work` is one transaction; a write is on disk before `then` runs. */
cc_status api_ask_store(api_call *call, store_lane lane, api_store_step *work, api_step *then);
cc_status api_ask_worker(api_call *call, worker *thread, api_step *work, api_step *then);
/* `begin` sees to it that api_resume is called, at once or later. */
cc_status api_wait(api_call *call, void (*begin)(api_call *call), api_step *then);
void api_resume(void *context, cc_status status, const cc_error *err);

/* Fails once the call is abandoned. Long work asks now and then, from any thread. */
cc_status api_check_wanted(const api_call *call, cc_error *err);

/* Answers outside any call, with `json`, which it frees. */
void api_respond_json(http_request *request, cJSON *json);
bool api_is_admin(const api_call *call);
/* A whole number in the query. If it is absent, *out is left as it is. */
cc_status api_query_int(const api_call *call, const char *name, int min, int max, int *out,
                        cc_error *err);
/* The query's value, or "" if it is absent. */
const char *api_query_text(const api_call *call, const char *name);
