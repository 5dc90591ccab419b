#include "server/people/spectators/pace.h"

#include <string.h>

#include "core/base/hash.h"
#include "server/base/allowance.h"

typedef struct {
    uint64_t name_hash;
    allowance used;
} place;

static uint64_t hash_of(const char *name) {
    return cc_hash_bytes(1, (const uint8_t *)name, strlen(name));
}

static size_t count_places(const pace_table *self) {
    return self->places.size / sizeof(place);
}

/* The name's own place, or else one that is free. NULL if there is neither. */
static place *find_place(const pace_table *self, uint64_t name_hash, int64_t now_ms) {
    place *all = (place *)self->places.bytes, *vacant = NULL;
    for (size_t i = 0; i < count_places(self); i++) {
        if (all[i].name_hash == name_hash)
            return &all[i];
        if (!vacant && all[i].used.full_again_ms <= now_ms)
            vacant = &all[i];
    }
    return vacant;
}

int64_t pace_wait_ms(const pace_table *self, pace_limit limit, int64_t now_ms) {
    const place *own = *limit.name ? find_place(self, hash_of(limit.name), now_ms) : NULL;
    int64_t slack_ms = (int64_t)(limit.burst - 1) * limit.interval_ms;
    int64_t wait_ms = own ? own->used.full_again_ms - slack_ms - now_ms : 0;
    return wait_ms > 0 ? wait_ms : 0;
}

bool pace_take(pace_table *self, pace_limit limit, int64_t now_ms) {
    if (!*limit.name)
        return true;
    uint64_t name_hash = hash_of(limit.name);
    place *own = find_place(self, name_hash, now_ms);
    if (!own && count_places(self) < PACE_NAME_LIMIT) {
        cc_buffer_append(&self->places, &(place){0}, sizeof(place));
        own = find_place(self, name_hash, now_ms);
    }
    if (own)
        own->name_hash = name_hash;
    return own && allowance_take(&own->used, now_ms, limit.burst, limit.interval_ms);
}

void pace_clear(pace_table *self) {
    cc_buffer_free(&self->places);
    *self = (pace_table){0};
}
