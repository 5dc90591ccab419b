#include "server/net/limits/limiter.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    USUAL_FILES = 65536,
    OTHER_FILES = 64, /* left for the database, the loop and the like */
    FILES_PER_WORKER = 8,
    HTTP_RESERVE = 128,      /* connections that WebSockets cannot take from pages and the API */
    REMEMBER_MS = 60 * 1000, /* by then every rate has refilled */
    MOST_ABSENT = 100000,
};

struct visitor {
    char group[INET6_ADDRSTRLEN];
    atomic_bool banned;
    bool still_banned; /* while the bans are being replaced */
    int connections;
    allowance left[RATE_KINDS];
    int64_t left_ms;
    TAILQ_ENTRY(visitor) link; /* while it is absent, or banned */
};

static int or_default(int value, int fallback) {
    return value > 0 ? value : fallback;
}

static rate_limit per_second(int count, int burst_s) {
    return (rate_limit){count * burst_s, 1000000 / count};
}

/* The defaults are for a hundred people behind one address, who all load a page at once. */
static void set_rates(limiter *self, const net_limits *limits) {
    int rooms = or_default(limits->rooms_per_address, 120);
    self->max_per_address = or_default(limits->connections_per_address, 1024);
    self->max_message_bytes = or_default(limits->message_bytes, 4096);
    self->player_messages = per_second(or_default(limits->messages, 125), 10);
    self->all_requests = per_second(or_default(limits->requests, 5000), 10);
    self->per_address[RATE_REQUESTS] =
        per_second(or_default(limits->requests_per_address, 300), 40);
    self->per_address[RATE_MESSAGES] =
        per_second(or_default(limits->messages_per_address, 4000), 10);
    self->per_address[RATE_ROOMS] = (rate_limit){rooms, 60 * 1000000 / rooms};
}

/* Before any lws context is made. lws sizes a table by the limit, and Debian's build searches all
 * of it at every close, so the limit is no higher than it need be. */
static int set_file_limit(rlim_t needed) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t wanted = needed > USUAL_FILES ? needed : USUAL_FILES;
    files.rlim_cur = files.rlim_max < wanted ? files.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &files);
    return (int)files.rlim_cur;
}

/* Linux doubles a process's table of descriptors as it fills and, once there are threads, waits 7
 * to 23 ms each time. Done now, it never delays a tick while a crowd connects. */
static void grow_file_table(int files) {
    int highest = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, files - 1);
    if (highest >= 0)
        close(highest);
}

/* `reserve`, or a quarter of `total` if that is less. */
static int reserve_from(int total, int reserve) {
    return total / 4 < reserve ? total / 4 : reserve;
}

static cc_status set_totals(limiter *self, const net_config *config, cc_error *err) {
    int wanted = config->max_connections, for_workers = config->workers * FILES_PER_WORKER;
    int files = set_file_limit((rlim_t)wanted + HTTP_RESERVE + OTHER_FILES + for_workers);
    grow_file_table(files);
    int most_connections = files - reserve_from(files, OTHER_FILES) - for_workers;
    int http_reserve = reserve_from(most_connections, HTTP_RESERVE);
    int most_sockets = most_connections > 0 ? most_connections - http_reserve : 0;
    if (or_default(wanted, 1) > most_sockets)
        return cc_fail(err, CC_LIMIT, "the limit of %d open files allows %d connections, not %d",
                       files, most_sockets, or_default(wanted, 1));
    self->max_sockets = or_default(wanted, most_sockets);
    self->max_connections = self->max_sockets + http_reserve;
    return CC_OK;
}

static cc_status set_proxies(limiter *self, const char *const *ranges, cc_error *err) {
    for (int i = 0; i < NET_MAX_PROXIES && ranges[i]; i++) {
        if (!address_range_parse(ranges[i], &self->proxies[self->proxy_count++]))
            return cc_fail(err, CC_INVALID,
                           "the proxy \"%s\" is not an IP address or a range such as 10.0.0.0/8",
                           ranges[i]);
    }
    return CC_OK;
}

cc_status limiter_create(const net_config *config, limiter **out, cc_error *err) {
    limiter *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    pthread_mutex_init(&self->lock, NULL);
    TAILQ_INIT(&self->absent);
    TAILQ_INIT(&self->banned);
    set_rates(self, &config->limits);
    self->memory = budget_create((size_t)or_default(config->limits.buffered_mib, 128) << 20);
    cc_status status = self->memory ? set_totals(self, config, err) : cc_out_of_memory(err);
    if (!status)
        status = set_proxies(self, config->proxies, err);
    if (status) {
        limiter_destroy(self);
        *out = NULL;
    }
    return status;
}

void limiter_destroy(limiter *self) {
    if (!self)
        return;
    budget_release(self->memory);
    tdestroy(self->visitors.root, free);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

bool limiter_trusts(const limiter *self, const net_address *proxy) {
    for (int i = 0; i < self->proxy_count; i++) {
        if (address_in_range(proxy, &self->proxies[i]))
            return true;
    }
    return false;
}

static bool is_absent(const visitor *who) {
    return who->connections == 0 && !who->banned;
}

static void unlist(limiter *self, visitor *who) {
    TAILQ_REMOVE(&self->absent, who, link);
    self->absent_count--;
}

/* More than the one that a caller may add, so that the list shrinks, but never a long job. */
static void forget_some(limiter *self, int64_t now_ms) {
    for (int i = 0; i < 2; i++) {
        visitor *oldest = TAILQ_FIRST(&self->absent);
        if (!oldest || (now_ms - oldest->left_ms < REMEMBER_MS && self->absent_count < MOST_ABSENT))
            return;
        unlist(self, oldest);
        key_tree_remove(&self->visitors, oldest);
        free(oldest);
    }
}

/* Finds or makes it, and takes it off the absent list. */
static visitor *find_or_add_visitor(limiter *self, const net_address *address, int64_t now_ms) {
    forget_some(self, now_ms);
    net_address group = address_group(address);
    char name[INET6_ADDRSTRLEN] = "";
    address_format(&group, name);
    visitor *who = key_tree_find(&self->visitors, name);
    if (who) {
        if (is_absent(who))
            unlist(self, who);
        return who;
    }
    who = calloc(1, sizeof *who);
    if (!who)
        return NULL;
    memcpy(who->group, name, sizeof name);
    if (key_tree_add(&self->visitors, who))
        return who;
    free(who);
    return NULL;
}

static void list_if_absent(limiter *self, visitor *who, int64_t now_ms) {
    if (!is_absent(who))
        return;
    who->left_ms = now_ms;
    TAILQ_INSERT_TAIL(&self->absent, who, link);
    self->absent_count++;
}

visitor *limiter_enter(limiter *self, const net_address *address, int64_t now_ms, int *rank) {
    pthread_mutex_lock(&self->lock);
    visitor *who = find_or_add_visitor(self, address, now_ms);
    *rank = who ? ++who->connections : 0;
    pthread_mutex_unlock(&self->lock);
    return who;
}

void limiter_leave(limiter *self, visitor *who, int64_t now_ms) {
    if (!who)
        return;
    pthread_mutex_lock(&self->lock);
    who->connections--;
    list_if_absent(self, who, now_ms);
    pthread_mutex_unlock(&self->lock);
}

static bool spend(limiter *self, allowance *left, rate_limit limit, int64_t now_ms) {
    pthread_mutex_lock(&self->lock);
    bool allowed = rate_take(left, limit, now_ms);
    pthread_mutex_unlock(&self->lock);
    return allowed;
}

bool limiter_spend(limiter *self, visitor *who, rate_kind kind, int64_t now_ms) {
    return !who || spend(self, &who->left[kind], self->per_address[kind], now_ms);
}

bool limiter_spend_shared(limiter *self, int64_t now_ms) {
    return spend(self, &self->requests, self->all_requests, now_ms);
}

bool limiter_is_banned(const visitor *who) {
    return who && who->banned;
}

/* `who` is off the absent list. */
static void mark(limiter *self, visitor *who, bool banned, int64_t now_ms) {
    if (banned && !who->banned)
        TAILQ_INSERT_TAIL(&self->banned, who, link);
    else if (!banned && who->banned)
        TAILQ_REMOVE(&self->banned, who, link);
    self->ban_changes += banned != who->banned;
    who->banned = banned;
    list_if_absent(self, who, now_ms);
}

bool limiter_set_banned(limiter *self, const net_address *address, bool banned, int64_t now_ms) {
    pthread_mutex_lock(&self->lock);
    visitor *who = find_or_add_visitor(self, address, now_ms);
    if (who)
        mark(self, who, banned, now_ms);
    pthread_mutex_unlock(&self->lock);
    return who != NULL;
}

void limiter_list_bans(limiter *self, cc_buffer *out) {
    pthread_mutex_lock(&self->lock);
    for (const visitor *who = TAILQ_FIRST(&self->banned); who; who = TAILQ_NEXT(who, link))
        cc_buffer_printf(out, "%s\n", who->group);
    pthread_mutex_unlock(&self->lock);
}

static bool ban_all(limiter *self, char *lines, int64_t now_ms) {
    net_address address;
    for (const char *line; (line = strsep(&lines, "\n"));) {
        if (!address_parse(line, &address))
            continue;
        visitor *who = find_or_add_visitor(self, &address, now_ms);
        if (!who)
            return false;
        mark(self, who, true, now_ms);
        who->still_banned = true;
    }
    return true;
}

/* A ban that is on both lists never lapses in between, for other threads read it with no lock. */
bool limiter_replace_bans(limiter *self, cc_span list, int64_t now_ms) {
    cc_buffer lines = {0};
    cc_buffer_append(&lines, list.bytes, list.size);
    pthread_mutex_lock(&self->lock);
    bool complete = !lines.failed && ban_all(self, (char *)lines.bytes, now_ms);
    for (visitor *who = TAILQ_FIRST(&self->banned), *next; who; who = next) {
        next = TAILQ_NEXT(who, link);
        if (complete && !who->still_banned)
            mark(self, who, false, now_ms);
        who->still_banned = false;
    }
    pthread_mutex_unlock(&self->lock);
    cc_buffer_free(&lines);
    return complete;
}
