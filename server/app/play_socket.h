/* Joins the sockets on /ws/play/ID to rooms. */
#pragma once

#include "server/room/directory.h"

/* Returns the `user` for the other two, which are net_play_handlers. */
void *play_socket_open(directory *rooms, const catalog *sets, net_socket *socket, const char *id);
void play_socket_message(void *user, const char *type, const cJSON *message);
void play_socket_closed(void *user);
