/* Many spectators of /ws/watch/tv on loopback. Prints, as one line of JSON, what they received and
 * what it cost the server. Fails if any of them is refused or dropped. */
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "core/wire/record.h"
#include "server/base/number.h"

enum { HANDSHAKES_AT_ONCE = 200, EVENTS = 512, SETUP_LIMIT_S = 60, WARM_UP_S = 1, NAP_US = 300 };
enum { FRAME_BINARY = 0x82, FRAME_CLOSE = 0x88, FRAME_PING = 0x89, FRAME_PONG = 0x8a };
static const uint64_t NS_PER_S = 1000000000;

typedef struct {
    int fd;
    bool open;
    cc_buffer unread;
} spectator;

typedef struct {
    int epoll, opened;
    int64_t messages, deltas, bytes;
} crowd;

static void require(bool condition, const char *otherwise) {
    if (condition)
        return;
    fprintf(stderr, "bench_fanout_load: %s\n", otherwise);
    exit(1);
}

static void connect_spectator(crowd *all, spectator *self, int port) {
    static const char REQUEST[] = "GET /ws/watch/tv HTTP/1.1\r\nHost: localhost\r\n"
                                  "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                                  "Sec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    struct sockaddr_in server;
    uv_ip4_addr("127.0.0.1", port, &server);
    self->fd = socket(AF_INET, SOCK_STREAM, 0);
    require(self->fd >= 0, "out of file descriptors");
    /* No TIME_WAIT, so that runs can follow each other. */
    setsockopt(self->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    require(connect(self->fd, (struct sockaddr *)&server, sizeof server) == 0 &&
                send(self->fd, REQUEST, strlen(REQUEST), MSG_NOSIGNAL) > 0,
            "cannot connect");
    epoll_ctl(all->epoll, EPOLL_CTL_ADD, self->fd,
              &(struct epoll_event){.events = EPOLLIN, .data.ptr = self});
}

/* Each `take` returns the number of bytes it used, or 0 if it needs more. */
static size_t take_response(crowd *all, spectator *self, cc_span data) {
    const uint8_t *end = memmem(data.bytes, data.size, "\r\n\r\n", 4);
    if (!end)
        return 0;
    require(memcmp(data.bytes, "HTTP/1.1 101", strlen("HTTP/1.1 101")) == 0, "no upgrade");
    self->open = true;
    all->opened++;
    return (size_t)(end + 4 - data.bytes);
}

static void answer_ping(const spectator *self, cc_span payload) {
    uint8_t pong[6 + 125] = {FRAME_PONG, 0x80 | payload.size}; /* with a mask of zeros */
    memcpy(pong + 6, payload.bytes, payload.size);
    send(self->fd, pong, 6 + payload.size, MSG_NOSIGNAL);
}

static size_t take_frame(crowd *all, const spectator *self, cc_span data) {
    if (data.size < 2 || (data.bytes[1] == 126 && data.size < 4))
        return 0;
    require(data.bytes[1] <= 126, "a message over 64 KB");
    size_t head = data.bytes[1] == 126 ? 4 : 2;
    cc_span payload = {data.bytes + head,
                       head == 4 ? (size_t)data.bytes[2] << 8 | data.bytes[3] : data.bytes[1]};
    size_t size = head + payload.size;
    if (data.size < size)
        return 0;
    require(data.bytes[0] != FRAME_CLOSE, "the server closed a spectator");
    if (data.bytes[0] == FRAME_PING && head == 2)
        answer_ping(self, payload);
    if (data.bytes[0] == FRAME_BINARY) {
        all->messages++;
        all->bytes += (int64_t)payload.size;
        for (cc_record record; cc_record_next(&payload, &record);)
            all->deltas += record.kind == CC_RECORD_DELTA;
    }
    return size;
}

static void receive(crowd *all, spectator *self) {
    static uint8_t bytes[65536];
    ssize_t size = recv(self->fd, bytes, sizeof bytes, 0);
    require(size > 0, "the server dropped a spectator");
    cc_buffer_append(&self->unread, bytes, (size_t)size);
    cc_span rest = cc_buffer_span(&self->unread);
    for (size_t used = 1; used > 0;) {
        used = self->open ? take_frame(all, self, rest) : take_response(all, self, rest);
        rest = (cc_span){rest.bytes + used, rest.size - used};
    }
    memmove(self->unread.bytes, rest.bytes, rest.size);
    self->unread.size = rest.size;
}

/* Naps rather than blocks, so that the server's send() is not charged for waking this process. */
static void poll_once(crowd *all) {
    struct epoll_event events[EVENTS];
    int count = epoll_wait(all->epoll, events, EVENTS, 0);
    for (int i = 0; i < count; i++)
        receive(all, events[i].data.ptr);
    if (count < EVENTS)
        usleep(NAP_US);
}

static void poll_for(crowd *all, int64_t seconds) {
    for (uint64_t end_ns = uv_hrtime() + (uint64_t)seconds * NS_PER_S; uv_hrtime() < end_ns;)
        poll_once(all);
}

static void connect_all(crowd *all, spectator *spectators, int count, int port) {
    uint64_t end_ns = uv_hrtime() + SETUP_LIMIT_S * NS_PER_S;
    for (int started = 0; all->opened < count; poll_once(all)) {
        require(uv_hrtime() < end_ns, "connecting took too long");
        while (started < count && started - all->opened < HANDSHAKES_AT_ONCE)
            connect_spectator(all, &spectators[started++], port);
    }
}

static int64_t cpu_ns(pid_t pid) {
    clockid_t clock;
    struct timespec used = {0};
    require(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "cannot read the server's CPU time");
    return used.tv_sec * (int64_t)NS_PER_S + used.tv_nsec;
}

static int64_t resident_bytes(pid_t pid) {
    char path[64], line[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", pid);
    FILE *file = fopen(path, "r");
    require(file && fgets(line, sizeof line, file), "cannot read the server's memory use");
    fclose(file);
    return strtol(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

int main(int argc, char **argv) {
    int64_t port = 0, pid = 0, count = 1, seconds = 0;
    require(argc == 5 && number_parse(argv[1], 1, 65535, &port) &&
                number_parse(argv[2], 1, INT32_MAX, &pid) &&
                number_parse(argv[3], 1, 1000000, &count) &&
                number_parse(argv[4], 1, 600, &seconds),
            "give PORT SERVER_PID SPECTATORS SECONDS");
    crowd all = {.epoll = epoll_create1(0)};
    spectator *spectators = calloc((size_t)count, sizeof *spectators);
    require(spectators, "out of memory");

    int64_t resident_before = resident_bytes(pid);
    connect_all(&all, spectators, count, port);
    poll_for(&all, WARM_UP_S);
    all.messages = all.deltas = all.bytes = 0;
    int64_t cpu_before = cpu_ns(pid);
    poll_for(&all, seconds);
    int64_t cpu_used = cpu_ns(pid) - cpu_before;
    printf("{\"messages\":%" PRId64 ",\"deltas\":%" PRId64 ",\"bytes\":%" PRId64
           ",\"cpuNs\":%" PRId64 ",\"growthBytes\":%" PRId64 "}\n",
           all.messages, all.deltas, all.bytes, cpu_used, resident_bytes(pid) - resident_before);

    for (int i = 0; i < count; i++)
        cc_buffer_free(&spectators[i].unread);
    free(spectators);
    return 0;
}
