#include "server/app/stored_data.h"

#include "server/base/log.h"
#include "server/editor/publishing.h"
#include "server/room/journal/journal.h"

enum { RETRY_MS = 1000 };

static cc_status load_accounts(const api_services *services, cc_error *err) {
    return accounts_restore(services->accounts, services->store, err);
}

static cc_status load_caves(const api_services *services, cc_error *err) {
    cc_status status = publishing_load(services->store, services->catalog, err);
    cave_index_catch_up(services->index);
    return status;
}

static cc_status load_site(const api_services *services, cc_error *err) {
    return site_restore(services->site, services->store, err);
}

static cc_status load_rooms(const api_services *services, cc_error *err) {
    return room_journal_restore(services->host->journal, err);
}

static cc_status load_tournaments(const api_services *services, cc_error *err) {
    return tournaments_restore(services->tournaments, err);
}

static cc_status load_roles(const api_services *services, cc_error *err) {
    return roles_restore(services->roles, services->store, err);
}

static cc_status load_sanctions(const api_services *services, cc_error *err) {
    return sanctions_restore(services->sanctions, services->store, err);
}

static cc_status load_chats(const api_services *services, cc_error *err) {
    return spectator_chats_restore(services->chats, services->store, err);
}

static cc_status load_bans(const api_services *services, cc_error *err) {
    return bans_restore(services->banned, services->store, services->net, err);
}

/* In this order: a room must know whether its cave was removed, and a tournament claims its rooms.
 */
static const struct {
    const char *name;
    cc_status (*load)(const api_services *services, cc_error *err);
} PARTS[] = {
    {"accounts", load_accounts}, {"published caves", load_caves},   {"site settings", load_site},
    {"rooms", load_rooms},       {"tournaments", load_tournaments}, {"roles", load_roles},
    {"mutes", load_sanctions},   {"chat rules", load_chats},        {"bans", load_bans},
};

void stored_data_load(stored_data *self) {
    for (; self->parts_loaded < CC_COUNT_OF(PARTS); self->parts_loaded++) {
        size_t part = self->parts_loaded;
        cc_error err;
        if (PARTS[part].load == load_bans && !self->services->net)
            return;
        if (PARTS[part].load(self->services, &err) == CC_OK)
            continue;
        /* Damage does not mend itself, and must not keep the other parts from loading. */
        if (store_is_damaged(self->services->store)) {
            log_error("the stored %s are not all there: %s", PARTS[part].name, err.message);
            continue;
        }
        if (!self->failed_before)
            log_warn("the stored %s cannot be read yet: %s", PARTS[part].name, err.message);
        self->failed_before = true;
        wakeup_in(&self->retry, RETRY_MS);
        return;
    }
    if (self->failed_before)
        log_info("all that is stored has now been read");
}

static cc_status do_nothing(database *db, void *context, cc_error *err) {
    (void)db, (void)context, (void)err;
    return CC_OK;
}

static void on_writer_tried(void *context, cc_status status, const cc_error *err) {
    (void)status, (void)err;
    stored_data *self = context;
    if (self->services)
        stored_data_load(self);
}

/* The writer goes first, as it makes or upgrades the database when it connects. */
static void retry(void *context) {
    stored_data *self = context;
    store_submit(self->services->store, STORE_WRITE,
                 (store_job){do_nothing, on_writer_tried, self});
}

void stored_data_init(stored_data *self, const api_services *services) {
    *self = (stored_data){.services = services};
    wakeup_init(&self->retry, services->host->clock, retry, self);
}

void stored_data_stop(stored_data *self) {
    self->services = NULL;
    wakeup_cancel(&self->retry);
}
