#include "server/nats/shared_bans.h"

#include <string.h>

#include "server/base/log.h"
#include "server/base/text.h"
#include "server/nats/messages.h"

static void update_hash(shared_bans *self) {
    int change = net_count_ban_changes(self->net);
    if (self->hash[0] && change == self->hashed_change)
        return;
    cc_buffer list = {0};
    net_list_bans(self->net, &list);
    if (!list.failed) {
        sha256_hex(cc_buffer_span(&list), self->hash);
        self->hashed_change = change;
    }
    cc_buffer_free(&list);
}

static void on_report(void *context, const char *topic, cc_span hash) {
    (void)topic;
    shared_bans *self = context;
    update_hash(self);
    self->wanted |=
        hash.size != strlen(self->hash) || memcmp(hash.bytes, self->hash, hash.size) != 0;
}

bool shared_bans_offer(shared_bans *self, bus *over, net *origin) {
    *self = (shared_bans){.bus = over, .net = origin};
    return bus_subscribe(over, TOPIC_BANS_HELD, on_report, self);
}

void shared_bans_publish(shared_bans *self) {
    if (!self->wanted)
        return;
    self->wanted = false;
    cc_buffer list = {0};
    net_list_bans(self->net, &list);
    if (!list.failed)
        bus_publish(self->bus, TOPIC_BANS, (cc_span){0}, cc_buffer_span(&list));
    cc_buffer_free(&list);
}

static void on_list(void *context, const char *topic, cc_span list) {
    (void)topic;
    shared_bans *self = context;
    char hash[SHA256_HEX_SIZE];
    sha256_hex(list, hash);
    if (strcmp(hash, self->hash) == 0 || !net_replace_bans(self->net, list))
        return;
    memcpy(self->hash, hash, sizeof hash);
    log_info("took the origin's new list of banned addresses");
}

bool shared_bans_follow(shared_bans *self, bus *over, net *relay) {
    *self = (shared_bans){.bus = over, .net = relay};
    sha256_hex(text_span(""), self->hash);
    return bus_subscribe(over, TOPIC_BANS, on_list, self);
}

void shared_bans_report(const shared_bans *self) {
    bus_publish(self->bus, TOPIC_BANS_HELD, (cc_span){0}, text_span(self->hash));
}
