#include "server/people/bans.h"

#include <ctype.h>
#include <stdlib.h>

#include "server/api/admin/rooms.h"
#include "server/api/page.h"
#include "server/base/json.h"
#include "server/base/key_tree.h"
#include "server/base/log.h"
#include "server/net/limits/address.h"
#include "server/store/bans.h"

enum { BAN_LIMIT = 10000, NOTE_LIMIT = 100 };

static const char BANNED[] = "the host has banned you from this server";

typedef struct {
    char target[NET_ADDRESS_SIZE]; /* a player id, an IPv4 address or the start of an IPv6 /64 */
    bool is_address;
    char note[TEXT_SIZE(NOTE_LIMIT)];
} ban;

struct bans {
    const api_services *services;
    net *net;
    key_tree targets; /* of strings */
    int count;
};

/* A request that waits for the store. */
typedef struct {
    http_request *request;
    cJSON *answer;
    ban subject;
    api_page page;
} inquiry;

static cc_status read_target(const char *text, ban *out, cc_error *err) {
    cc_span id = text_trim(text);
    net_address address;
    out->is_address = address_parse(text, &address);
    if (out->is_address) {
        address = address_is_loopback(&address) ? address : address_group(&address);
        address_format(&address, out->target);
        return CC_OK;
    }
    size_t size = 0;
    for (; size < id.size && size < PLAYER_ID_SIZE && isxdigit(id.bytes[size]); size++)
        out->target[size] = (char)tolower(id.bytes[size]);
    out->target[size] = 0;
    return size == id.size && size == PLAYER_ID_SIZE - 1
               ? CC_OK
               : cc_fail(err, CC_INVALID, "that is neither a player id nor an IP address");
}

static void lift(bans *self, char *target) {
    net_unban(self->net, target);
    key_tree_remove(&self->targets, target);
    self->count--;
    free(target);
}

static cc_status impose(bans *self, const ban *wanted, cc_error *err) {
    if (key_tree_find(&self->targets, wanted->target))
        return CC_OK;
    if (self->count == BAN_LIMIT)
        return cc_fail(err, CC_LIMIT, "there are %d bans already; lift some", BAN_LIMIT);
    char *target = strdup(wanted->target);
    if (!target || !key_tree_add(&self->targets, target)) {
        free(target);
        return cc_out_of_memory(err);
    }
    self->count++;
    cc_status status = wanted->is_address ? net_ban(self->net, target, err) : CC_OK;
    if (status)
        lift(self, target);
    return status;
}

static bool falls_under(const seat *place, const void *context) {
    const ban *wanted = context;
    ban from;
    if (!wanted->is_address)
        return strcmp(place->who.id, wanted->target) == 0;
    return place->link && read_target(place->link->address, &from, NULL) == CC_OK &&
           strcmp(from.target, wanted->target) == 0;
}

static const char *kind_of(const ban *self) {
    return self->is_address ? "address" : "player";
}

static cc_status write_ban(database *db, void *context, cc_error *err) {
    const ban *subject = &((inquiry *)context)->subject;
    return ban_save(db, kind_of(subject), subject->target, subject->note, err);
}

static cc_status delete_ban(database *db, void *context, cc_error *err) {
    return ban_delete(db, ((inquiry *)context)->subject.target, err);
}

static cc_status read_page(database *db, void *context, cc_error *err) {
    const api_page *page = &((inquiry *)context)->page;
    int64_t total = 0;
    cc_status status = bans_count(db, &total, err);
    cJSON_SetNumberHelper(page->total_json, (double)total);
    return status ? status : bans_read(db, page->offset, page->limit, page->items, err);
}

static void answer(void *context, cc_status status, const cc_error *err) {
    inquiry *self = context;
    api_respond(self->request, status, self->answer, err);
    free(self);
}

static void answer_change(void *context, cc_status status, const cc_error *err) {
    cc_error unsaved;
    if (status)
        cc_fail(&unsaved, status, "this holds only until the server restarts: %s", err->message);
    answer(context, status, &unsaved);
}

static cc_status submit(const bans *self, api_call *call, store_lane lane, store_job job,
                        inquiry details, cc_error *err) {
    details.request = call->request;
    details.answer = call->answer;
    inquiry *copy = job.context = malloc(sizeof *copy);
    if (!copy)
        return cc_out_of_memory(err);
    *copy = details;
    call->answered = true;
    store_submit(self->services->store, lane, job);
    return CC_OK;
}

static cc_status store_change(const bans *self, api_call *call, const ban *subject,
                              cc_status (*write)(database *, void *, cc_error *), cc_error *err) {
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "kind", kind_of(subject));
    cJSON_AddStringToObject(call->answer, "target", subject->target);
    return submit(self, call, STORE_WRITE, (store_job){write, answer_change, NULL},
                  (inquiry){.subject = *subject}, err);
}

static cc_status list_bans(void *context, api_call *call, cc_error *err) {
    inquiry details = {0};
    cc_status status = page_begin(call, &details.page, err);
    return status ? status
                  : submit(context, call, STORE_READ, (store_job){read_page, answer, NULL}, details,
                           err);
}

static cc_status post_ban(void *context, api_call *call, cc_error *err) {
    bans *self = context;
    const char *target = "", *note = "";
    ban wanted = {0};
    if (json_require(call->body, "target", err) ||
        json_string(call->body, "target", &target, err) ||
        json_string(call->body, "note", &note, err) || read_target(target, &wanted, err) ||
        (text_trim(note).size && text_take_line(note, NOTE_LIMIT, "the note", wanted.note, err)))
        return CC_INVALID;
    cc_status status = impose(self, &wanted, err);
    if (status)
        return status;
    moderation_expel(self->services->rooms, falls_under, &wanted, BANNED);
    log_info("the host banned %s %s", kind_of(&wanted), wanted.target);
    return store_change(self, call, &wanted, write_ban, err);
}

/* It succeeds where no ban is in force, as a stored one may have failed to apply. */
static cc_status remove_ban(void *context, api_call *call, cc_error *err) {
    bans *self = context;
    ban unwanted = {0};
    if (read_target(call->parameters[0], &unwanted, err))
        return CC_INVALID;
    char *target = key_tree_find(&self->targets, unwanted.target);
    if (target) {
        log_info("the host lifted the ban on %s", target);
        lift(self, target);
    }
    return store_change(self, call, &unwanted, delete_ban, err);
}

static cc_status restore(database *db, void *context, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rows ? bans_read(db, 0, -1, rows, err) : cc_out_of_memory(err);
    const cJSON *row;
    cJSON_ArrayForEach(row, rows) {
        const char *target = "";
        ban stored = {0};
        cc_error why;
        if (json_string(row, "target", &target, &why) || read_target(target, &stored, &why) ||
            impose(context, &stored, &why))
            log_warn("the ban on %s is not in force: %s", target, why.message);
    }
    cJSON_Delete(rows);
    return status;
}

cc_status bans_create(const api_services *services, net *serving, api *routes, bans **out,
                      cc_error *err) {
    static const api_route ROUTES[] = {
        {"GET", "/api/admin/bans", list_bans, .guard = API_ADMIN},
        {"POST", "/api/admin/bans", post_ban, .guard = API_ADMIN},
        {"DELETE", "/api/admin/bans/*", remove_ban, .guard = API_ADMIN},
        {0},
    };
    bans *self = *out = malloc(sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (bans){.services = services, .net = serving};
    api_add_routes(routes, ROUTES, self);
    /* A server plays on without its storage, so it starts without its bans too. */
    cc_error why;
    if (store_read_now(services->store, restore, self, &why))
        log_warn("the bans could not be read: %s", why.message);
    return CC_OK;
}

void bans_destroy(bans *self) {
    if (self)
        tdestroy(self->targets.root, free);
    free(self);
}

const char *bans_objection(const bans *self, const char *token) {
    player who;
    bool banned = self->count > 0 && player_from_token(token, &who, NULL) == CC_OK &&
                  key_tree_find(&self->targets, who.id);
    return banned ? BANNED : NULL;
}
