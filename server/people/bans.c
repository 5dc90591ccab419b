#include "server/people/bans.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/base/key_tree.h"
#include "server/base/log.h"
#include "server/net/limits/address.h"
#include "server/store/moderation/bans.h"

enum { BAN_LIMIT = 10000 };

struct bans {
    net *net;
    key_tree targets; /* of strings */
    int count;
};

cc_status ban_parse(const char *text, ban *out, cc_error *err) {
    net_address address;
    out->is_address = address_parse(text, &address);
    if (out->is_address) {
        address = address_is_loopback(&address) ? address : address_group(&address);
        address_format(&address, out->target);
        return CC_OK;
    }
    if (player_id_parse(text, out->target, NULL))
        return cc_fail(err, CC_INVALID, "that is neither a player id nor an IP address");
    return CC_OK;
}

const char *ban_kind(const ban *self) {
    return self->is_address ? "address" : "player";
}

bool ban_covers(const ban *self, const player *who, const char *address) {
    if (!self->is_address)
        return strcmp(who->id, self->target) == 0;
    ban from;
    return address && ban_parse(address, &from, NULL) == CC_OK &&
           strcmp(from.target, self->target) == 0;
}

bans *bans_create(void) {
    return calloc(1, sizeof(bans));
}

void bans_destroy(bans *self) {
    if (self)
        tdestroy(self->targets.root, free);
    free(self);
}

bool bans_lift(bans *self, const ban *unwanted) {
    char *target = key_tree_find(&self->targets, unwanted->target);
    if (!target)
        return false;
    net_unban(self->net, target);
    key_tree_remove(&self->targets, target);
    self->count--;
    free(target);
    return true;
}

cc_status bans_impose(bans *self, const ban *wanted, cc_error *err) {
    if (!self->net)
        return cc_fail(err, CC_IO, "the stored bans have not been read yet; try again shortly");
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
        bans_lift(self, wanted);
    return status;
}

static cc_status impose_stored(database *db, void *context, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rows ? bans_read(db, "", 0, -1, rows, err) : cc_out_of_memory(err);
    const cJSON *row;
    cJSON_ArrayForEach(row, rows) {
        const char *target = "";
        ban stored;
        cc_error why;
        if (json_string(row, "target", &target, &why) || ban_parse(target, &stored, &why) ||
            bans_impose(context, &stored, &why))
            log_warn("the ban on %s is not in force: %s", target, why.message);
    }
    cJSON_Delete(rows);
    return status;
}

cc_status bans_restore(bans *self, store *from, net *serving, cc_error *err) {
    self->net = serving;
    return store_read_now(from, impose_stored, self, err);
}

bool bans_exclude(const bans *self, const player *who) {
    return self && key_tree_find(&self->targets, who->id);
}
