/* Works out who a client is and where its page came from, and holds it to the limiter's limits. */
#pragma once

#include "server/net/connection.h"

/* An HTTP status and its reason; the status is 0 if there is no objection. */
typedef struct {
    int status;
    const char *message;
} objection;

/* For a new connection. False if it should be closed with no answer. */
bool admission_enter(connection *client, int fd);
void admission_leave(connection *client);
/* For every request, upgrades too, while its headers can be read. `acts` is true if it would act
 * as a player or the admin, or change anything. */
objection admission_check(connection *client, bool acts);
/* After admission_check, for a plain HTTP request. */
objection admission_check_rate(connection *client, http_rate_class rate);
/* Closes the sockets of this thread's banned clients. */
void admission_expel_banned(net *server);
