#include "server/people/quotas.h"

#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/net/limits/address.h"

enum { DAY_MS = 24 * 60 * 60 * 1000, ACCOUNT_LIMIT = 200000 };

typedef struct {
    char address[INET6_ADDRSTRLEN];
    int64_t bytes;
} account;

struct quotas {
    scheduler *clock;
    int64_t daily_bytes, day_ends_ms;
    key_tree accounts;
    int count;
    account overflow; /* shared by the addresses past ACCOUNT_LIMIT */
};

static void begin_day(quotas *self) {
    tdestroy(self->accounts.root, free);
    *self = (quotas){.clock = self->clock,
                     .daily_bytes = self->daily_bytes,
                     .day_ends_ms = scheduler_now_ms(self->clock) + DAY_MS};
}

quotas *quotas_create(scheduler *clock, int64_t daily_bytes) {
    quotas *self = calloc(1, sizeof *self);
    if (self)
        *self = (quotas){.clock = clock, .daily_bytes = daily_bytes};
    return self;
}

void quotas_destroy(quotas *self) {
    if (self)
        tdestroy(self->accounts.root, free);
    free(self);
}

static account *open_account(quotas *self, const char *name) {
    account *opened = self->count < ACCOUNT_LIMIT ? calloc(1, sizeof *opened) : NULL;
    if (opened)
        memcpy(opened->address, name, sizeof opened->address);
    if (!opened || !key_tree_add(&self->accounts, opened)) {
        free(opened);
        return &self->overflow;
    }
    self->count++;
    return opened;
}

/* NULL for an address that is not counted. */
static account *account_of(quotas *self, const char *text) {
    net_address address;
    if (!self || !address_parse(text, &address) || address_is_loopback(&address))
        return NULL;
    if (scheduler_now_ms(self->clock) >= self->day_ends_ms)
        begin_day(self);
    address = address_group(&address);
    char name[INET6_ADDRSTRLEN] = "";
    address_format(&address, name);
    account *found = key_tree_find(&self->accounts, name);
    return found ? found : open_account(self, name);
}

cc_status quotas_check(quotas *self, const char *address, cc_error *err) {
    const account *own = account_of(self, address);
    if (own && own->bytes >= self->daily_bytes)
        return cc_fail(err, CC_LIMIT, "this address has stored its %d MB for today",
                       (int)(self->daily_bytes >> 20));
    return CC_OK;
}

void quotas_charge(quotas *self, const char *address, int64_t bytes) {
    account *own = account_of(self, address);
    if (own)
        own->bytes += bytes;
}
