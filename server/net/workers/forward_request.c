/* Under TLS a worker holds every connection, but the API lives on the main loop. The request goes
 * there by letter and belongs to its handler until http_respond, which posts it back. */
#include "server/net/http/exchange.h"
#include "server/net/workers/pool.h"

static void handle_on_main_loop(const letter *mail) {
    http_exchange *exchange = mail->to;
    const net_config *config = &exchange->forwarder->owner->main->config;
    config->on_request(config->context, &exchange->request);
}

void worker_forward_request(void *context, http_request *request) {
    net_worker *self = context;
    ((http_exchange *)request)->forwarder = self;
    mailbox_post(&self->owner->inbox, (letter){.open = handle_on_main_loop, .to = request});
}
