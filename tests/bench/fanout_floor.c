/* The least that a WebSocket broadcaster can do: one send() of a ready-made frame per socket per
 * tick. Prints its loopback port, takes in the given number of clients, and runs until one leaves.
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/wire/record.h"
#include "server/base/number.h"

enum {
    PAYLOAD_BYTES = 40,
    TICK_MS = 100,
    TICK_NS = TICK_MS * 1000000,
    NS_PER_S = 1000000000,
    KEY_LENGTH = 24
};

static int listen_on_loopback(void) {
    struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof at;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&at, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&at, &size) != 0)
        return -1;
    printf("%d\n", ntohs(at.sin_port));
    fflush(stdout);
    return fd;
}

/* On loopback the request arrives in one piece. */
static bool upgrade(int fd) {
    static const char KEY_HEADER[] = "Sec-WebSocket-Key: ";
    char text[1024] = {0};
    const char *key = recv(fd, text, sizeof text - 1, 0) > 0 ? strstr(text, KEY_HEADER) : NULL;
    if (!key)
        return false;
    unsigned char salted[64], digest[SHA_DIGEST_LENGTH], answer[32];
    int size = snprintf((char *)salted, sizeof salted, "%.*s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
                        KEY_LENGTH, key + strlen(KEY_HEADER));
    EVP_EncodeBlock(answer, SHA1(salted, (size_t)size, digest), sizeof digest);
    return dprintf(fd,
                   "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                   "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                   answer) > 0;
}

/* A time of 2^21 ms or more, so that the varint is always four bytes. */
static void stamp(uint8_t varint[4], int time_ms) {
    for (int i = 0; i < 3; i++)
        varint[i] = 0x80 | (time_ms >> 7 * i & 0x7f);
    varint[3] = 1 + (time_ms >> 21);
}

static void broadcast(const int *clients, int count) {
    uint8_t frame[2 + PAYLOAD_BYTES] = {0x82, PAYLOAD_BYTES, CC_RECORD_DELTA, PAYLOAD_BYTES - 2};
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (int time_ms = 0;; time_ms += TICK_MS) {
        stamp(frame + 4, time_ms);
        for (int i = 0; i < count; i++) {
            if (send(clients[i], frame, sizeof frame, MSG_NOSIGNAL) != sizeof frame)
                return;
        }
        due.tv_sec += (due.tv_nsec + TICK_NS) / NS_PER_S;
        due.tv_nsec = (due.tv_nsec + TICK_NS) % NS_PER_S;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
}

int main(int argc, char **argv) {
    int64_t count;
    if (argc != 2 || !number_parse(argv[1], 1, 1000000, &count)) {
        fputs("usage: bench_fanout_floor CLIENTS\n", stderr);
        return 2;
    }
    int listener = listen_on_loopback();
    int *clients = calloc((size_t)count, sizeof *clients);
    bool ready = listener >= 0 && clients;
    for (int i = 0; ready && i < count; i++) {
        clients[i] = accept(listener, NULL, NULL);
        ready = clients[i] >= 0 && upgrade(clients[i]);
    }
    if (ready)
        broadcast(clients, (int)count);
    else
        perror("bench_fanout_floor");
    free(clients);
    return ready ? 0 : 1;
}
