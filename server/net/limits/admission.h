/* Works out who a client is and where its page came from, and holds it to the limiter's limits. */
#pragma once

#include "server/net/connection.h"
#include "server/net/http/head.h"

/* An HTTP status and its reason; the status is 0 if there is no objection. */
typedef struct {
    int status;
    const char *message;
} objection;

/* For a new connection. False if it should be closed with no answer. */
bool admission_enter(connection *client, int fd);
void admission_leave(connection *client);
/* For every request, upgrades too. `acts` is true if it would act
 * as a player or the admin, or change anything. */
objection admission_check(connection *client, const http_head *head, bool acts);
/* After admission_check, for a plain HTTP request. */
objection admission_check_rate(connection *client, http_rate_class rate);
/* Whose share of the budget the client draws on. */
budget_payer admission_payer(const connection *client);
/* Closes the sockets of this thread's banned clients. */
void admission_expel_banned(net *server);
