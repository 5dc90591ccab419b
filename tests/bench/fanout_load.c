/* Players and spectators on loopback, for tests/bench/fanout.js. Reads a plan from standard input
 * and prints what arrived when, and what it cost the server, both as JSON. Fails if a client is
 * refused or dropped. Arrival times are the kernel's, so they do not depend on this process. */
#include <arpa/inet.h>
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "core/wire/record.h"

enum {
    EVENTS = 512,
    NAP_US = 300,
    BURST = 100,
    SOURCE_ADDRESSES = 64,
    SETUP_LIMIT_S = 90,
    SETTLE_S = 1
};
enum { TICK_MS = 100, TICKS_PER_TAP = 5, DEAF_RESYNCS = 40 };
enum { TEXT = 0x81, BINARY = 0x82, CLOSE = 0x88, PING = 0x89, PONG = 0x8a };
enum { COLYSEUS_JOIN = 10, COLYSEUS_PATCH = 15 };
typedef enum { STARTING, CONNECTING, WATCHING, LEAVING } phase;
static const uint64_t NS_PER_S = 1000000000;

typedef struct {
    int fd;
    bool open, deaf;
    const char *room, *token; /* a spectator has no token */
    cc_buffer unread;
    int64_t ticks, last_tick_ms;
    cJSON *arrivals; /* a player's: a phase and a time for each tick */
} client;

static struct {
    int players_epoll, spectators_epoll, port, opened;
    bool colyseus;
    phase now;
    double arrived_ms; /* of what is being taken */
    int64_t bytes, ticks_skipped;
    cc_buffer delays; /* doubles: arrival less room time, for each spectator-tick while WATCHING */
} load;

static void require(bool condition, const char *otherwise) {
    if (condition)
        return;
    fprintf(stderr, "bench_fanout_load: %s\n", otherwise);
    exit(1);
}

static void listen_for(client *self, int operation, uint32_t events) {
    epoll_ctl(self->token ? load.players_epoll : load.spectators_epoll, operation, self->fd,
              &(struct epoll_event){.events = events, .data.ptr = self});
}

static void start_connecting(client *self) {
    struct sockaddr_in server, source;
    uv_ip4_addr("127.0.0.1", load.port, &server);
    uv_ip4_addr("127.0.0.1", 0, &source);
    self->fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    require(self->fd >= 0, "out of file descriptors");
    /* From one address, the search for a free port grows slow. */
    source.sin_addr.s_addr = htonl(INADDR_LOOPBACK + self->fd % SOURCE_ADDRESSES);
    setsockopt(self->fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &(int){1}, sizeof(int));
    require(bind(self->fd, (struct sockaddr *)&source, sizeof source) == 0, "cannot bind");
    /* No TIME_WAIT, so that runs can follow each other. */
    setsockopt(self->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    setsockopt(self->fd, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    if (self->deaf)
        setsockopt(self->fd, SOL_SOCKET, SO_RCVBUF, &(int){1}, sizeof(int));
    require(connect(self->fd, (struct sockaddr *)&server, sizeof server) == 0 ||
                errno == EINPROGRESS,
            "cannot connect");
    listen_for(self, EPOLL_CTL_ADD, EPOLLOUT);
}

/* Each names an address of its own, so that the server keeps a record for each, as in public. */
static void ask_to_upgrade(client *self) {
    require(dprintf(self->fd,
                    "GET /ws/%s/%s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                    "X-Forwarded-For: 2001:db8:%x::1\r\n\r\n",
                    self->token ? "play" : "watch", self->room, self->fd) > 0,
            "cannot send a request");
    listen_for(self, EPOLL_CTL_MOD, EPOLLIN);
}

static void send_frame(const client *self, int kind, const void *payload, size_t size) {
    uint8_t frame[6 + 125] = {kind, 0x80 | size}; /* with a mask of zeros */
    memcpy(frame + 6, payload, size);
    send(self->fd, frame, 6 + size, MSG_NOSIGNAL);
}

#define send_json(self, ...)                                                                       \
    do {                                                                                           \
        char text[126];                                                                            \
        send_frame(self, TEXT, text, (size_t)snprintf(text, sizeof text, __VA_ARGS__));            \
    } while (0)

/* Ticks alone would take minutes to fill its buffers, so it asks for snapshots. */
static void go_deaf(client *self) {
    listen_for(self, EPOLL_CTL_DEL, 0);
    for (int i = 0; i < DEAF_RESYNCS; i++)
        send_json(self, "{\"type\":\"resync\"}");
}

/* Steps left and right. */
static void take_players_tick(client *self) {
    cJSON_AddItemToArray(self->arrivals,
                         cJSON_CreateDoubleArray((double[]){load.now, load.arrived_ms}, 2));
    int taps = (int)(self->ticks / TICKS_PER_TAP);
    for (int i = 0; i < 2 && self->ticks % TICKS_PER_TAP == 0; i++)
        send_json(self, "{\"type\":\"key\",\"seq\":%d,\"key\":\"%s\",\"state\":\"%s\"}",
                  2 * taps + i + 1, taps % 2 ? "left" : "right", i ? "released" : "pressed");
}

static void take_tick(client *self, int64_t time_ms) {
    if (self->token) {
        take_players_tick(self);
    } else if (load.now == WATCHING) {
        cc_buffer_append(&load.delays, &(double){load.arrived_ms - (double)time_ms},
                         sizeof(double));
        if (self->ticks > 0)
            load.ticks_skipped += (time_ms - self->last_tick_ms - TICK_MS / 2) / TICK_MS;
    }
    self->ticks++;
    self->last_tick_ms = time_ms;
}

/* A patch stands for all the ticks up to the time in it. */
static void take_colyseus(client *self, cc_span message) {
    if (message.bytes[0] == COLYSEUS_JOIN)
        send_frame(self, BINARY, message.bytes, 1);
    const char *mark = memmem(message.bytes, message.size, "ms=", 3);
    if (message.bytes[0] != COLYSEUS_PATCH || !mark)
        return;
    int64_t time_ms = strtoll(mark + 3, NULL, 10);
    while (self->last_tick_ms < time_ms)
        take_tick(self, self->ticks ? self->last_tick_ms + TICK_MS : time_ms);
}

static void take_message(client *self, cc_span message) {
    if (load.now == WATCHING && !self->token)
        load.bytes += (int64_t)message.size;
    if (load.colyseus) {
        take_colyseus(self, message);
        return;
    }
    for (cc_record record; cc_record_next(&message, &record);) {
        if (record.kind == CC_RECORD_DELTA)
            take_tick(self, record.time_ms);
    }
}

/* These two return the number of bytes they used, or 0 if they need more. */
static size_t take_response(client *self, cc_span data) {
    const uint8_t *end = memmem(data.bytes, data.size, "\r\n\r\n", 4);
    if (!end)
        return 0;
    require(memcmp(data.bytes, "HTTP/1.1 101", strlen("HTTP/1.1 101")) == 0, "no upgrade");
    self->open = true;
    load.opened++;
    if (self->token)
        send_json(self, "{\"type\":\"join\",\"token\":\"%s\",\"name\":\"Load\"}", self->token);
    if (self->deaf)
        go_deaf(self);
    return (size_t)(end + 4 - data.bytes);
}

static size_t take_frame(client *self, cc_span data) {
    if (data.size < 2 || (data.bytes[1] == 126 && data.size < 4))
        return 0;
    require(data.bytes[1] <= 126, "a message over 64 KB");
    size_t head = data.bytes[1] == 126 ? 4 : 2;
    cc_span payload = {data.bytes + head,
                       head == 4 ? (size_t)data.bytes[2] << 8 | data.bytes[3] : data.bytes[1]};
    if (data.size < head + payload.size)
        return 0;
    require(data.bytes[0] != CLOSE, "the server closed a client");
    if (data.bytes[0] == PING && head == 2)
        send_frame(self, PONG, payload.bytes, payload.size);
    if (data.bytes[0] == BINARY && payload.size > 0)
        take_message(self, payload);
    return head + payload.size;
}

static void read_with_time(client *self) {
    static uint8_t bytes[65536];
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr read = {.msg_iov = &(struct iovec){bytes, sizeof bytes},
                          .msg_iovlen = 1,
                          .msg_control = control,
                          .msg_controllen = sizeof control};
    ssize_t size = recvmsg(self->fd, &read, 0);
    require(size > 0, "the server dropped a client");
    cc_buffer_append(&self->unread, bytes, (size_t)size);
    struct timespec at;
    if (CMSG_FIRSTHDR(&read)) /* the kernel takes a moment to start stamping */
        memcpy(&at, CMSG_DATA(CMSG_FIRSTHDR(&read)), sizeof at);
    else
        clock_gettime(CLOCK_REALTIME, &at);
    load.arrived_ms = (double)at.tv_sec * 1e3 + (double)at.tv_nsec / 1e6;
}

static void receive(client *self) {
    read_with_time(self);
    cc_span rest = cc_buffer_span(&self->unread);
    for (size_t used = 1; used > 0;) {
        used = self->open ? take_frame(self, rest) : take_response(self, rest);
        rest = (cc_span){rest.bytes + used, rest.size - used};
    }
    memmove(self->unread.bytes, rest.bytes, rest.size);
    self->unread.size = rest.size;
}

static bool poll_clients(int epoll) {
    struct epoll_event events[EVENTS];
    int count = epoll_wait(epoll, events, EVENTS, 0);
    for (int i = 0; i < count; i++)
        (events[i].events & EPOLLOUT ? ask_to_upgrade : receive)(events[i].data.ptr);
    return count == EVENTS;
}

/* False if there was little to do. Players never wait behind the crowd, since ticks that are read
 * together all get the last one's time. */
static bool poll_once(void) {
    bool busy = poll_clients(load.players_epoll);
    return poll_clients(load.spectators_epoll) || busy;
}

/* Naps rather than blocks, so that the server's send() is not charged for waking this process. */
static void poll_for(int seconds) {
    for (uint64_t end_ns = uv_hrtime() + (uint64_t)seconds * NS_PER_S; uv_hrtime() < end_ns;) {
        if (!poll_once())
            usleep(NAP_US);
    }
}

static void connect_all(client *clients, int count, int at_once) {
    uint64_t end_ns = uv_hrtime() + SETUP_LIMIT_S * NS_PER_S;
    load.opened = 0;
    for (int started = 0; load.opened < count; poll_once()) {
        require(uv_hrtime() < end_ns, "connecting took too long");
        for (int i = 0; i < BURST && started < count && started - load.opened < at_once; i++)
            start_connecting(&clients[started++]);
    }
    poll_for(SETTLE_S);
}

static void leave_all(client *clients, int count) {
    for (int i = 0; i < count; i++) {
        close(clients[i].fd);
        cc_buffer_free(&clients[i].unread);
        if (i % BURST == 0)
            poll_once();
    }
}

static int64_t cpu_ns(pid_t pid) {
    clockid_t clock;
    struct timespec used = {0};
    require(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "cannot read the server's CPU time");
    return used.tv_sec * (int64_t)NS_PER_S + used.tv_nsec;
}

/* Less the pages that files back, such as code run for the first time. */
static int64_t resident_bytes(pid_t pid) {
    char path[64], line[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", pid);
    FILE *file = fopen(path, "r");
    require(file && fgets(line, sizeof line, file), "cannot read the server's memory use");
    fclose(file);
    char *rest;
    int64_t pages = strtol(line + strcspn(line, " "), &rest, 10);
    return (pages - strtol(rest, NULL, 10)) * sysconf(_SC_PAGESIZE);
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The promptest delivery of the run counts as no delay. */
static void report_spectators(cJSON *report) {
    double *delays = (double *)load.delays.bytes;
    size_t count = load.delays.size / sizeof *delays;
    require(count > 0, "the spectators got no ticks");
    qsort(delays, count, sizeof *delays, compare_doubles);
    cJSON_AddNumberToObject(report, "ticks", (double)count);
    cJSON_AddNumberToObject(report, "ticksSkipped", (double)load.ticks_skipped);
    cJSON_AddNumberToObject(report, "bytes", (double)load.bytes);
    cJSON_AddNumberToObject(report, "p50Ms", delays[count / 2] - delays[0]);
    cJSON_AddNumberToObject(report, "p99Ms", delays[count * 99 / 100] - delays[0]);
}

static int number(const cJSON *plan, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(plan, key);
    return cJSON_IsNumber(item) ? item->valueint : 0;
}

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static void seat_players(client *players, const cJSON *seats, cJSON *arrivals) {
    for (const cJSON *seat = seats->child; seat; seat = seat->next, players++) {
        *players = (client){.room = text_of(seat, "room"),
                            .token = text_of(seat, "token"),
                            .arrivals = cJSON_CreateArray()};
        cJSON_AddItemToArray(arrivals, players->arrivals);
    }
}

/* Spectators watch the feed `watched`, or else the first player's room, if there is one. */
static void run(const cJSON *plan, cJSON *report) {
    const cJSON *seats = cJSON_GetObjectItem(plan, "seats");
    int pid = number(plan, "pid"), audience = number(plan, "spectators");
    int seated = cJSON_GetArraySize(seats), deaf_one_in = number(plan, "deafOneIn");
    client *players = calloc((size_t)seated + (size_t)audience + 1, sizeof *players);
    require(seats && players, "no seats in the plan, or no memory");
    client *spectators = players + seated;
    seat_players(players, seats, cJSON_AddArrayToObject(report, "arrivals"));
    const char *watched = text_of(plan, "watched");
    if (!watched)
        watched = seated ? players->room : "any";
    for (int i = 0; i < audience; i++)
        spectators[i] = (client){.room = watched, .deaf = deaf_one_in && i % deaf_one_in == 0};
    if (seated)
        connect_all(players, seated, BURST);

    load.now = CONNECTING;
    int64_t resident_before = resident_bytes(pid);
    if (audience)
        connect_all(spectators, audience, number(plan, "atOnce"));

    load.now = WATCHING;
    int64_t cpu_before = cpu_ns(pid);
    poll_for(number(plan, "seconds"));
    cJSON_AddNumberToObject(report, "cpuNs", (double)(cpu_ns(pid) - cpu_before));
    cJSON_AddNumberToObject(report, "residentBefore", (double)resident_before);
    cJSON_AddNumberToObject(report, "residentAfter", (double)resident_bytes(pid));

    load.now = LEAVING;
    if (seated && audience) {
        leave_all(spectators, audience);
        poll_for(SETTLE_S);
    }
    if (audience)
        report_spectators(report);
    free(players);
}

int main(void) {
    char *line = NULL;
    cJSON *plan = getline(&line, &(size_t){0}, stdin) > 0 ? cJSON_Parse(line) : NULL;
    require(plan, "give a plan on standard input; scripts/bench-fanout does");
    load.players_epoll = epoll_create1(0);
    load.spectators_epoll = epoll_create1(0);
    load.port = number(plan, "port");
    load.colyseus = number(plan, "colyseus");
    cJSON *report = cJSON_CreateObject();
    run(plan, report);
    char *text = cJSON_PrintUnformatted(report);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(report);
    cJSON_Delete(plan);
    free(line);
    return 0;
}
