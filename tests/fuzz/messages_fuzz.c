/* What players send, from a socket's frames to a room's rules, over loopback on fake clocks. The
 * first line of an input names the room's mode. Each further line is a step, by its first byte:
 *
 *     0, 1, 2    that player sends the rest as a message, connecting first if need be
 *     f          the next two bytes are a player and a frame's first byte; the rest is its payload
 *     x          the player in the next byte hangs up
 *     any other  time passes, 10 ms for each unit of that byte
 *
 * The sanitizers, the server's assertions and a spectator's mirror are the judges. */
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "server/app/play_socket.h"
#include "server/base/log.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"
#include "tests/support/net_rig.h"

enum { PLAYERS = 3, MOST_STEPS = 100 };

static net_rig *rig;
static arcade *world;
static char open_room_id[ROOM_ID_SIZE];

static void *on_open(void *context, net_socket *socket, const char *id, const net_query *query) {
    (void)context, (void)id, (void)query;
    return play_socket_open(world->rooms, world->catalog, socket, open_room_id);
}

/* Everyone starts with nothing. */
static void answer_savings(void *context, const savings_request *request) {
    (void)context;
    room *asker = directory_find(world->rooms, request->room_id);
    if (asker)
        asker->mode->savings_answered(asker, &(savings_answer){.claimed = !request->contents});
}

/* A reset leaves no port in TIME_WAIT. */
static void hang_up(rig_client *client) {
    setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    rig_hang_up(client);
    cc_buffer_free(&client->unread);
    cc_buffer_free(&client->head);
    cc_buffer_free(&client->body);
}

static void discard_input(rig_client *client) {
    uint8_t bytes[65536];
    ssize_t size;
    while ((size = recv(client->fd, bytes, sizeof bytes, MSG_DONTWAIT)) > 0)
        continue;
    if (size == 0 || errno != EAGAIN)
        hang_up(client);
}

static void settle(void) {
    struct pollfd backend = {.fd = uv_backend_fd(&rig->loop), .events = POLLIN};
    rig_turn(rig, uv_hrtime());
    rig_until(rig, poll(&backend, 1, 0) == 0);
    for (int i = 0; i < PLAYERS; i++)
        discard_input(&rig->clients[i]);
    world->saved_count = 0;
}

static void send_frame(int player, int first, const char *payload) {
    rig_client *client = &rig->clients[player];
    if (client->fd < 0) {
        rig->client_count = player;
        rig_open(rig, "/ws/play/room");
    }
    rig_send_frame(rig, client, first, payload);
}

static void take_step(const char *line) {
    const unsigned char *bytes = (const unsigned char *)line;
    if (line[0] >= '0' && line[0] < '0' + PLAYERS)
        send_frame(line[0] - '0', WS_TEXT, line + 1);
    else if (line[0] == 'f' && line[1] && line[2])
        send_frame(bytes[1] % PLAYERS, bytes[2], line + 3);
    else if (line[0] == 'x')
        hang_up(&rig->clients[bytes[1] % PLAYERS]);
    else
        scheduler_advance(world->clock, bytes[0] * INT64_C(10));
    settle();
}

static void play(const room_mode *mode, char *lines) {
    void *state;
    require(arcade_set_up(&state) == 0);
    world = state;
    world->host.savings.ask = answer_savings;
    directory_destroy(world->rooms); /* it has its own copy of the host */
    world->rooms = directory_create(&world->host, 1);
    arcade_add_set(world, "caves", CORRIDOR_SET("Lives=2 9\n", CORRIDOR("One") CORRIDOR("Two")));
    player owner = arcade_player("Ada");
    cave_ref cave = catalog_cave(catalog_at(world->catalog, 0), 1);
    room_options options = {
        .mode = mode, .owner = &owner, .cave = mode->caveless ? NULL : &cave, .level = 1};
    room *opened;
    require(directory_open(world->rooms, &options, &opened, NULL) == CC_OK);
    text_copy(open_room_id, sizeof open_room_id, room_id(opened));
    arcade_watch(world, room_feed(opened));

    for (int step = 0; step < MOST_STEPS && lines; step++)
        take_step(strsep(&lines, "\n"));

    for (int i = 0; i < PLAYERS; i++)
        hang_up(&rig->clients[i]);
    rig_until(rig, net_count(rig->server).connections == 0);
    require(net_count(rig->server).buffered_bytes == 0);
    arcade_tear_down(&state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!rig) {
        log_set_level(LOG_LEVEL_ERROR);
        rig = rig_start((net_config){.play = {on_open, play_socket_message, play_socket_closed}});
        for (int i = 0; i < PLAYERS; i++)
            rig->clients[i].fd = -1;
    }
    cc_buffer text = {0};
    cc_buffer_append(&text, data, size);
    char *lines = (char *)text.bytes;
    const room_mode *mode = lines ? room_mode_find(strsep(&lines, "\n")) : NULL;
    if (mode)
        play(mode, lines);
    cc_buffer_free(&text);
    return 0;
}
