#include "server/people/attempts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allowance.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/net/limits/address.h"

enum { SLOTS = 16384 };

/* One address uses up its guesses at a name long before the name's own run out, and regains them
 * more slowly, so it cannot keep the owner from signing in elsewhere. */
static const struct {
    bool by_address, by_target, counts_all;
    int burst, interval_s;
    const char *what;
} LIMITS[] = {
    {true, true, false, 10, 60, "wrong guesses for this name from your address"},
    {false, true, false, 30, 20, "wrong guesses for this name"},
    {true, false, false, 40, 15, "wrong guesses from your address"},
    {true, false, true, 120, 5, "attempts from your address"},
};

/* Keys that fall in one slot share its allowance, so no flood of keys can reset one. */
struct attempts {
    scheduler *clock;
    char salt[33];
    allowance slots[CC_COUNT_OF(LIMITS)][SLOTS];
};

attempts *attempts_create(scheduler *clock) {
    attempts *self = calloc(1, sizeof *self);
    if (self) {
        self->clock = clock;
        secret_id(self->salt, sizeof self->salt);
    }
    return self;
}

/* NULL if the limit does not apply. As elsewhere, this machine's addresses have none of their own.
 */
static allowance *slot_of(attempts *self, size_t limit, attempt tried) {
    net_address address;
    char group[INET6_ADDRSTRLEN] = "", key[256], hash[SHA256_HEX_SIZE];
    if (address_parse(tried.address, &address) && !address_is_loopback(&address)) {
        address = address_group(&address);
        address_format(&address, group);
    }
    if (LIMITS[limit].by_target ? !tried.target : !*group)
        return NULL;
    snprintf(key, sizeof key, "%s %s %s", self->salt, LIMITS[limit].by_address ? group : "",
             LIMITS[limit].by_target ? tried.target : "");
    sha256_hex(text_span(key), hash);
    return &self->slots[limit][strtoul(hash + strlen(hash) - 7, NULL, 16) % SLOTS];
}

cc_status attempts_begin(attempts *self, attempt tried, cc_error *err) {
    allowance *slots[CC_COUNT_OF(LIMITS)], left[CC_COUNT_OF(LIMITS)];
    for (size_t i = 0; i < CC_COUNT_OF(LIMITS); i++) {
        slots[i] = slot_of(self, i, tried);
        left[i] = slots[i] ? *slots[i] : (allowance){0};
        if (!allowance_take(&left[i], scheduler_now_ms(self->clock), LIMITS[i].burst,
                            LIMITS[i].interval_s * 1000))
            return cc_fail(err, CC_LIMIT, "too many %s; try again in %d seconds", LIMITS[i].what,
                           LIMITS[i].interval_s);
    }
    for (size_t i = 0; i < CC_COUNT_OF(LIMITS); i++)
        if (slots[i])
            *slots[i] = left[i];
    return CC_OK;
}

void attempts_forgive(attempts *self, attempt tried) {
    for (size_t i = 0; i < CC_COUNT_OF(LIMITS); i++) {
        allowance *slot = LIMITS[i].counts_all ? NULL : slot_of(self, i, tried);
        if (slot)
            slot->full_again_ms -= (int64_t)LIMITS[i].interval_s * 1000;
    }
}
