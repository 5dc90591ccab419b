#include "server/net/limits/budget.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <uv.h>

enum {
    /* Addresses are hashed to this many accounts. The few that meet share an allowance. */
    PAYER_BITS = 12,
    SMALL_BYTES = 32 * 1024,
    WORTH_SHARING_BYTES = 4096,
    GLANCE_BYTES = 64,
    MOST_COMPARISONS = 8, /* past a glance, so that many that are nearly alike cost little time */
};

struct budget_copy {
    shared_bytes *bytes;
    budget_claim claim;
    int readers;
    LIST_ENTRY(budget_copy) link; /* if it is worth sharing */
};

struct budget {
    atomic_int holders;
    size_t limit;
    uint64_t hash_keys[2]; /* random, so that nobody can aim at another's account */

    pthread_mutex_t lock; /* guards the rest */
    size_t spent, spent_by[(1 << PAYER_BITS) + 1];
    LIST_HEAD(, budget_copy) copies; /* the newest first */
};

budget *budget_create(size_t limit_bytes) {
    budget *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->holders = 1;
    self->limit = limit_bytes;
    uv_random(NULL, NULL, self->hash_keys, sizeof self->hash_keys, 0, NULL);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

budget *budget_hold(budget *self) {
    self->holders++;
    return self;
}

void budget_release(budget *self) {
    if (!self || --self->holders > 0)
        return;
    assert(self->spent == 0);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

size_t budget_spent(budget *self) {
    pthread_mutex_lock(&self->lock);
    size_t spent = self->spent;
    pthread_mutex_unlock(&self->lock);
    return spent;
}

budget_payer budget_payer_of(const budget *self, const net_address *address) {
    net_address group = address_group(address);
    uint64_t halves[2];
    memcpy(halves, &group, sizeof halves);
    uint64_t hash = halves[0] * (self->hash_keys[0] | 1) + halves[1] * (self->hash_keys[1] | 1);
    return (budget_payer)(1 + (hash >> (64 - PAYER_BITS)));
}

budget_rank budget_rank_of_size(size_t bytes) {
    return bytes <= SMALL_BYTES ? BUDGET_SMALL : BUDGET_LARGE;
}

/* An address is judged by what it already holds, so that it can have one thing of any size. */
static bool allows(const budget *self, budget_payer payer, size_t bytes, budget_rank rank) {
    size_t quarter = self->limit / 4;
    size_t in_all = rank == BUDGET_LARGE ? 3 * quarter : self->limit;
    size_t for_one = rank == BUDGET_LARGE ? quarter : 2 * quarter;
    return rank == BUDGET_OWED ||
           (self->spent + bytes <= in_all && (!payer || self->spent_by[payer] < for_one));
}

bool budget_take(budget *self, budget_claim *claim, size_t bytes, budget_rank rank) {
    pthread_mutex_lock(&self->lock);
    bool allowed = bytes <= UINT32_MAX - claim->bytes && allows(self, claim->payer, bytes, rank);
    if (allowed) {
        self->spent += bytes;
        self->spent_by[claim->payer] += bytes;
        claim->bytes += (uint32_t)bytes;
    }
    pthread_mutex_unlock(&self->lock);
    return allowed;
}

void budget_return(budget *self, budget_claim *claim) {
    if (claim->bytes == 0)
        return;
    pthread_mutex_lock(&self->lock);
    assert(self->spent_by[claim->payer] >= claim->bytes);
    self->spent -= claim->bytes;
    self->spent_by[claim->payer] -= claim->bytes;
    pthread_mutex_unlock(&self->lock);
    claim->bytes = 0;
}

static budget_copy *find_same(const budget *self, cc_span bytes) {
    int comparisons = 0;
    for (budget_copy *copy = LIST_FIRST(&self->copies); copy; copy = LIST_NEXT(copy, link)) {
        cc_span kept = budget_copy_span(copy);
        if (kept.size != bytes.size || memcmp(kept.bytes, bytes.bytes, GLANCE_BYTES) != 0)
            continue;
        if (kept.bytes == bytes.bytes ||
            (comparisons++ < MOST_COMPARISONS && memcmp(kept.bytes, bytes.bytes, kept.size) == 0))
            return copy;
    }
    return NULL;
}

static budget_copy *join_readers(budget *self, cc_span bytes) {
    pthread_mutex_lock(&self->lock);
    budget_copy *copy = find_same(self, bytes);
    if (copy)
        copy->readers++;
    pthread_mutex_unlock(&self->lock);
    return copy;
}

static void free_copy(budget *self, budget_copy *copy) {
    budget_return(self, &copy->claim);
    shared_bytes_release(copy->bytes);
    free(copy);
}

budget_copy *budget_share(budget *self, budget_payer payer, cc_span bytes, shared_bytes *owner,
                          budget_rank rank) {
    bool is_listed = bytes.size >= WORTH_SHARING_BYTES;
    budget_copy *copy = is_listed ? join_readers(self, bytes) : NULL;
    if (copy)
        return copy;
    copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = (budget_copy){.claim.payer = payer, .readers = 1};
    if (budget_take(self, &copy->claim, bytes.size, rank))
        copy->bytes = owner ? shared_bytes_hold(owner) : shared_bytes_copy(bytes);
    if (!copy->bytes) {
        free_copy(self, copy);
        return NULL;
    }
    if (is_listed) {
        pthread_mutex_lock(&self->lock);
        LIST_INSERT_HEAD(&self->copies, copy, link);
        pthread_mutex_unlock(&self->lock);
    }
    return copy;
}

cc_span budget_copy_span(const budget_copy *copy) {
    return shared_bytes_span(copy->bytes);
}

void budget_unshare(budget *self, budget_copy *copy) {
    if (!copy)
        return;
    pthread_mutex_lock(&self->lock);
    bool was_last = --copy->readers == 0;
    if (was_last && copy->claim.bytes >= WORTH_SHARING_BYTES)
        LIST_REMOVE(copy, link);
    pthread_mutex_unlock(&self->lock);
    if (was_last)
        free_copy(self, copy);
}
